import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ROOT, Scratch } from '../support/coppice.ts';

const scratch = new Scratch();
afterAll(() => scratch[Symbol.dispose]());
const server = await scratch.serve();
const { port, searchParams } = new URL(server.url);
const token = searchParams.get('token');

/** Unlike `fetch`, this sends the path and the Host header as they are. */
async function get(path, headers = {}) {
  const [response] = await once(
    request({ host: '127.0.0.1', port, path, headers }).end(),
    'response',
  );
  return response.resume();
}
const statusOf = async (...given) => (await get(...given)).statusCode;

test.skipIf(process.platform !== 'linux')('it listens on loopback alone', () => {
  const hex = Number(port).toString(16).toUpperCase().padStart(4, '0');
  const listening = new RegExp(`(\\w+):${hex} 0+:0000 0A`);
  expect(listening.exec(readFileSync('/proc/net/tcp', 'utf8'))?.[1]).toBe('0100007F');
});

test('it needs its token, which then lives in a cookie', async () => {
  expect([
    await statusOf('/'),
    await statusOf('/?token=wrong'),
    await statusOf('/api/events'),
  ]).toEqual([401, 401, 401]);
  const { statusCode, headers } = await get(`/?token=${token}`);
  expect(statusCode).toBe(200);
  expect(headers['content-security-policy']).toMatch(/default-src 'none'.*script-src 'self';/);
  expect(headers['set-cookie'][0]).toMatch(/HttpOnly; SameSite=Strict/);
  expect(await statusOf('/', { cookie: headers['set-cookie'][0].split(';')[0] })).toBe(200);
});

test('it refuses a foreign Host or Origin, even with the token', async () => {
  const withToken = (headers) => statusOf(`/?token=${token}`, headers);
  expect(await withToken({ host: `example.test:${port}` })).toBe(403);
  expect(await withToken({ origin: 'http://example.test' })).toBe(403);
  expect(await withToken({ origin: 'null' })).toBe(403);
  expect(await withToken({ origin: `http://127.0.0.1:${port}` })).toBe(200);
});

test('it serves the window’s files and no others', async () => {
  for (const path of ['/../main/cli.js', '/..%2fmain%2fcli.js', '/%2e%2e/%2e%2e/package.json']) {
    expect(await statusOf(`${path}?token=${token}`)).toBeOneOf([400, 404]);
  }
});

test('it checks what a call is given', async () => {
  await expect(server.call('corpora.describe', { corpusId: 'x' })).rejects.toThrow(
    /expected number/,
  );
  await expect(server.call('workspace.open', { path: scratch.path('unlisted') })).rejects.toThrow(
    /no longer there/,
  );
});

test.skipIf(process.platform !== 'linux')(
  'without a display, the launcher says so, serves, and stops on a signal',
  async () => {
    const env = { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '' };
    const launcher = spawn(
      process.execPath,
      [join(ROOT, 'bin/coppice.js'), '--workspace', scratch.path('other.coppice')],
      { env },
    );
    let said = '';
    launcher.stderr.on('data', (text) => (said += text));
    const url = `${await once(launcher.stdout, 'data')}`.trim();
    expect((await fetch(url)).status).toBe(200);
    launcher.kill('SIGTERM');
    await once(launcher, 'close');
    expect(said).toMatch(/no display, so Coppice runs in your browser/);
    await expect(fetch(url)).rejects.toThrow();
  },
);
