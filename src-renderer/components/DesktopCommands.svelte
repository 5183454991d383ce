<!-- Does what the desktop app's menus ask, and takes the files that the system hands over. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { on } from 'svelte/events';
  import { COMMAND_EVENT, type DesktopCommand } from '../../src-shared/contract/desktop.ts';
  import type { CorpusFiles, Handed } from '../../src-shared/contract/files.ts';
  import { call, finished } from '../client/api.ts';
  import { pickFiles, pickFolder } from '../client/files.ts';
  import { notices } from '../client/notices.svelte.ts';
  import { route } from '../client/route.svelte.ts';
  import { moveToWorkspace } from '../client/workspace.svelte.ts';

  let importing = $state.raw<{ request: CorpusFiles; onclose(): void }>();
  let showsWorkspace = $state(false);
  let lastTurn = Promise.resolve();

  /** One thing at a time, so that a file never replaces an import that the user is setting up. */
  function inTurn(work: () => Promise<unknown>) {
    lastTurn = lastTurn.then(work).then(
      () => {},
      (error) => notices.fail(error),
    );
  }

  async function offer(request: CorpusFiles) {
    if (request.files.length === 0) return;
    // Leaving the view would close a dialog of its own, and lose what was typed there.
    if (!document.querySelector('dialog[open]')) route.go('corpora');
    await new Promise<void>((onclose) => (importing = { request, onclose }));
    importing = undefined;
  }

  async function take(handed: Handed) {
    if (handed.kind === 'refusal') return notices.fail(handed.message);
    if (handed.kind === 'corpus') return offer(handed);
    const { ticket } = handed.file;
    if (handed.kind === 'workspace') return moveToWorkspace(call('workspace.openFile', { ticket }));
    route.go('train', { run: (await finished(await call('runs.importModel', { ticket }))).id });
  }

  function collect() {
    inTurn(async () => {
      const handed = await call('files.handed', {});
      if (!handed) return;
      collect();
      await take(handed);
    });
  }

  /** As the keys would: the tree editor has the first say, and leaves a text field its own history. */
  function step(direction: 'undo' | 'redo') {
    const keys = { key: 'z', ctrlKey: true, shiftKey: direction === 'redo' };
    const event = new KeyboardEvent('keydown', { ...keys, bubbles: true, cancelable: true });
    if (document.activeElement?.dispatchEvent(event)) document.execCommand(direction);
  }

  /** The menu stays within reach under a dialog, where the page's own buttons are not. */
  const outsideDialogs = (work: () => unknown) => () =>
    document.querySelector('dialog[open]') ? undefined : work();

  const COMMANDS: Record<DesktopCommand, () => unknown> = {
    'import-files': outsideDialogs(async () => offer({ files: await pickFiles() })),
    'import-folder': outsideDialogs(async () => offer(await pickFolder())),
    'open-workspace': outsideDialogs(async () => {
      const [file] = await pickFiles({ multiple: false });
      if (file) await take({ kind: 'workspace', file });
    }),
    'show-workspace': outsideDialogs(() => (showsWorkspace = true)),
    back: outsideDialogs(() => history.back()),
    forward: outsideDialogs(() => history.forward()),
    undo: () => step('undo'),
    redo: () => step('redo'),
    collect,
  };

  onMount(() => {
    collect();
    return on(window, COMMAND_EVENT, (event) =>
      COMMANDS[(event as CustomEvent<DesktopCommand>).detail](),
    );
  });
</script>

{#if importing}
  {#key importing}
    {#await import('../views/corpora/ImportDialog.svelte') then { default: ImportDialog }}
      {#if importing}<ImportDialog {...importing} />{/if}
    {/await}
  {/key}
{/if}
{#if showsWorkspace}
  {#await import('../views/corpora/WorkspaceDialog.svelte') then { default: WorkspaceDialog }}
    <WorkspaceDialog onclose={() => (showsWorkspace = false)} />
  {/await}
{/if}
