import { createAdaptorServer } from '@hono/node-server';
import { Hono, type MiddlewareHandler } from 'hono';
import { getCookie } from 'hono/cookie';
import { timingSafeEqual } from 'hono/utils/buffer';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { createApp } from './http.ts';
import type { Workbench } from './workbench.ts';

/** Any port is accepted, since an SSH tunnel may arrive on another. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(?::(\d+))?$/;

function guard(token: string): MiddlewareHandler {
  return async (context, next) => {
    const { req } = context;
    // A foreign Host means DNS rebinding, and a foreign Origin another site's page.
    const host = LOOPBACK_HOST.exec(req.header('Host') ?? '');
    const origin = req.header('Origin');
    if (!host || (origin !== undefined && origin !== `http://${host[0]}`)) {
      return context.text('Coppice answers only its own pages, on this machine.', 403);
    }
    const cookie = `coppice-${host[2] ?? 80}`;
    const offered =
      req.query('token') ??
      req.header('Authorization')?.replace(/^(Bearer|token) /i, '') ??
      getCookie(context, cookie);
    if (offered === undefined || !(await timingSafeEqual(offered, token))) {
      return context.text('Open the address that Coppice printed, with its token.', 401);
    }
    await next();
    if (req.query('token')) {
      context.header('Set-Cookie', `${cookie}=${token}; Path=/; HttpOnly; SameSite=Strict`);
    }
  };
}

/** Serves the workbench to this machine alone. */
export async function serveOnLoopback(workbench: Workbench, port: number) {
  const token = randomBytes(24).toString('hex');
  const app = new Hono().use(guard(token)).route('/', createApp(workbench));
  // An upload may take longer than Node's usual limit on a request.
  const options = { fetch: app.fetch, serverOptions: { requestTimeout: 0 } };
  const server = createAdaptorServer(options) as Server;
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    throw new UserError(`Port ${port} cannot be used (${messageOf(error)}). Choose another.`);
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    stop: () => server.close().closeAllConnections(),
  };
}
