import { mount } from 'svelte';
import App from './App.svelte';
import { notices } from './client/notices.svelte.ts';
import './styles/tokens.css';
import './styles/base.css';

// A handler needs no catch of its own: whatever a call refuses is shown to the user.
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  notices.fail(event.reason);
});
// A file dropped beside its target would replace the page.
for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());

mount(App, { target: document.body });
