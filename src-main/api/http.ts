import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { getMimeType } from 'hono/utils/mime';
import { createReadStream, readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { Readable } from 'node:stream';
import { z } from 'zod';
import { calls, type ApiFailure, type CallName } from '../../src-shared/api.ts';
import { UserError } from '../../src-shared/errors.ts';
import { RENDERER_FOLDER } from '../files/package-paths.ts';
import type { Backend } from './backend.ts';
import { receiveUpload } from './files.ts';
import { handlers } from './handlers.ts';

const SECURITY_HEADERS = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    // cytoscape and Plot each insert a <style>.
    styleSrc: ["'self'", "'unsafe-inline'"],
    imgSrc: ["'self'", 'data:', 'blob:'],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  referrerPolicy: 'same-origin',
  strictTransportSecurity: false,
});

function fileResponse(path: string, headers: Record<string, string>): Response {
  return new Response(Readable.toWeb(createReadStream(path)) as ReadableStream, { headers });
}

function eventStream(backend: Backend): Response {
  const encoder = new TextEncoder();
  let unsubscribe: () => boolean;
  const stream = new ReadableStream<Uint8Array>({
    start(controller) {
      const send = (event: object) =>
        controller.enqueue(encoder.encode(`data: ${JSON.stringify(event)}\n\n`));
      unsubscribe = backend.subscribe(send);
      // The page then connects again, to whichever workspace is open by then.
      backend.onClose(() => unsubscribe() && controller.close());
      // Anything may have happened while the window was not listening.
      send({ type: 'changed' });
    },
    // Electron never aborts a request's signal, but it does cancel the stream.
    cancel: () => void unsubscribe(),
  });
  return new Response(stream, {
    headers: { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' },
  });
}

/** The whole backend as a `Request -> Response` handler, the same under every host. */
export function createApp(workbench: { backend: Backend }): Hono {
  // Only listed files are served, so no spelling of a path can leave the folder.
  const pages = new Set(
    readdirSync(RENDERER_FOLDER, { recursive: true }).map((file) => `${file}`.replaceAll(sep, '/')),
  );
  return new Hono()
    .use(SECURITY_HEADERS)
    .post('/api/call/:name', async (context) => {
      const name = context.req.param('name') as CallName;
      if (!Object.hasOwn(calls, name)) return context.notFound();
      const input = calls[name].input.safeParse(await context.req.json().catch(() => undefined));
      if (!input.success) throw new UserError(z.prettifyError(input.error));
      return Response.json(await handlers[name](workbench.backend, input.data as never));
    })
    .post('/api/upload', async ({ req }) =>
      Response.json(
        await receiveUpload(workbench.backend, req.query('name') ?? 'upload', req.raw.body),
      ),
    )
    .get('/api/download/:ticket', ({ req }) => {
      const { path, name } = workbench.backend.tickets.redeem(req.param('ticket'));
      const encodedName = encodeURIComponent(name).replaceAll("'", '%27');
      return fileResponse(path, {
        'Content-Type': 'application/octet-stream',
        'Content-Disposition': `attachment; filename*=UTF-8''${encodedName}`,
      });
    })
    .get('/api/events', () => eventStream(workbench.backend))
    .get('*', (context) => {
      const page = context.req.path.slice(1) || 'index.html';
      const type = getMimeType(page);
      if (!type || !pages.has(page)) return context.notFound();
      return fileResponse(join(RENDERER_FOLDER, page), {
        'Content-Type': type,
        // An asset's name holds a hash of its content.
        'Cache-Control': page.startsWith('assets/')
          ? 'private, max-age=31536000, immutable'
          : 'no-cache',
      });
    })
    .onError((error) => {
      const isMistake = error instanceof UserError;
      if (!isMistake) console.error(error);
      const failure: ApiFailure = { error: error.message };
      return Response.json(failure, { status: isMistake ? 400 : 500 });
    });
}
