// Runs the desktop entry on the fake `electron` module, with its app:// handler on a loopback port
// so that Chromium can stand in for the window. The parent process plays the user and the system.
import { serve } from '@hono/node-server';
import { app, becomeReady, seen } from './fake-electron.ts';

process.defaultApp = true;
await import('../../out/main/electron.js');

const event = { preventDefault() {} };
const ACTIONS = {
  openFile: (path) => app.emit('open-file', event, path),
  secondInstance: (...paths) => app.emit('second-instance', event, [], '', { paths }),
  choose: (...paths) => (seen.chosenFiles = paths),
  click: (label) => seen.menuItems.find((item) => item.label === label).click(),
  async ready() {
    becomeReady();
    const home = await seen.loaded.promise;
    const fetch = (request) => {
      const { pathname, search } = new URL(request.url);
      return seen.handlers.app(new Request(new URL(pathname + search, home), request));
    };
    serve({ fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) =>
      process.send({ url: `http://127.0.0.1:${port}/` }),
    );
  },
};
seen.runInPage = (script) => process.send({ script });
process.on('message', ([action, ...args]) => ACTIONS[action](...args));
