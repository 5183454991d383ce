import { wholeNumber, type CommandSet } from './session.ts';

export const serveCommand: CommandSet = (program, session) => {
  program
    .command('serve')
    .description('serve the workbench to a browser on this machine')
    .option('--port <number>', 'the port; 0 takes a free one', wholeNumber(0, 65535), 0)
    .action(async ({ port }: { port: number }) => {
      const { serveOnLoopback } = await import('../api/loopback.ts');
      const workbench = session.openWorkbench();
      const { url, stop } = await serveOnLoopback(workbench, port);
      console.error(
        `Workspace: ${workbench.backend.workspace.path}\nOpen this address; Ctrl+C stops.`,
      );
      session.print({ url }, url);
      await session.closing;
      stop();
    });
};
