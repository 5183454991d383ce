import { wholeNumber, type CommandSet } from './session.ts';

export const serveCommand: CommandSet = (program, session) => {
  program
    .command('serve')
    .description('serve the workbench to a browser on this machine')
    .option('--port <number>', 'the port; 0 takes a free one', wholeNumber(0, 65535), 0)
    .action(async ({ port }: { port: number }) => {
      const { serveOnLoopback } = await import('../api/loopback.ts');
      const backend = session.open({ quiet: true });
      const url = await serveOnLoopback(backend, port);
      console.error(`Workspace: ${backend.workspace.path}\nOpen this address; Ctrl+C stops.`);
      session.print({ url }, url);
      await new Promise<void>((resolve) => backend.onClose(resolve));
    });
};
