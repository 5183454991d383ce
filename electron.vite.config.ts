import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'electron-vite';

/** The licences of the bundled libraries go wherever their code does. */
const license = { fileName: 'licences.md' };

export default defineConfig({
  main: {
    build: {
      // Bundled libraries load several times faster than their many files; these two cannot be.
      externalizeDeps: false,
      license,
      rollupOptions: {
        input: {
          electron: 'src-main/entry/electron.ts',
          cli: 'src-main/entry/cli.ts',
          worker: 'src-main/entry/worker.ts',
        },
        external: ['better-sqlite3', /^@tensorflow\//],
        // Every chunk lies two folders below the package, which `files/package-paths.ts` relies on.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [svelte({ configFile: false })],
    build: { minify: true, license, rollupOptions: { input: 'src-renderer/index.html' } },
  },
});
