import type { Configuration, FileAssociation, FileSet } from 'electron-builder';
import { MODEL_EXTENSION } from './src-shared/contract/runs.ts';
import { WORKSPACE_EXTENSION } from './src-shared/contract/workspaces.ts';

const SQLITE = 'node_modules/better-sqlite3';
const TENSORFLOW = 'node_modules/@tensorflow';

/** The binding finds libtensorflow at ../../deps/lib. */
const NATIVE_TENSORFLOW = `${TENSORFLOW}/tfjs-node/{package.json,lib/napi-v8/*.node,deps/*LICENSE*,deps/lib/*}`;

/**
 * Each system gets its whole list, because one that held only exclusions would mean "all the rest".
 * Only a `filter` can bring back files of node_modules.
 */
const filesFor = (platform: NodeJS.Platform): FileSet => ({
  filter: [
    'package.json',
    'LICENSE',
    'out/{main,renderer}/**',
    '!out/main/cli.js',
    'resources/**',
    '!resources/sample{,/**}',
    // All other libraries are bundled into out/.
    '!node_modules/**',
    `${SQLITE}/{package.json,LICENSE,lib/**}`,
    `${SQLITE}/prebuilds/${platform}-\${arch}.node`,
    `${TENSORFLOW}/tfjs-{core,backend-wasm}/{package.json,dist/*.node.js,dist/*.wasm}`,
    // There is no ready-made binding for Windows.
    ...(platform === 'win32' ? [] : [NATIVE_TENSORFLOW]),
  ],
});

/** One extension each, because the Debian package makes a single pattern of a list. */
const opens = (extension: string, description: string, rank = 'Default'): FileAssociation => {
  const ext = extension.replace('.', '');
  return {
    ext,
    description,
    rank,
    name: `Coppice ${description}`,
    mimeType: `application/x-${ext}`,
  };
};

export default {
  appId: 'app.coppice.workbench',
  artifactName: 'Coppice-${version}-${os}-${arch}.${ext}',
  icon: 'resources/icon.png',
  // The system's loader cannot read an archive.
  asarUnpack: ['**/*.{node,wasm}', `${TENSORFLOW}/tfjs-node/**`],
  asar: { smartUnpack: false },
  // Both addons use Node-API, so the builds made for Node load in Electron.
  npmRebuild: false,
  electronLanguages: ['en', 'en-US'],
  electronFuses: {
    // Workers are utility processes, which do not need it.
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
    // Apple silicon refuses a binary whose fuses have spoilt its signature.
    resetAdHocDarwinSignature: true,
  },
  // Windows makes Coppice the default for each of these, so none belongs to another program.
  fileAssociations: [
    opens(WORKSPACE_EXTENSION, 'workspace', 'Owner'),
    opens(MODEL_EXTENSION, 'model', 'Owner'),
    opens('.conllu', 'CoNLL-U treebank'),
    opens('.conllup', 'CoNLL-U Plus treebank'),
    opens('.mrg', 'bracketed treebank'),
  ],
  linux: {
    target: ['deb', 'tar.gz'],
    files: [filesFor('linux')],
    executableName: 'coppice-desktop',
    syncDesktopName: true,
    icon: 'src-renderer/icon.svg',
    category: 'Science',
    maintainer: 'The Coppice project',
  },
  mac: {
    target: 'dmg',
    files: [filesFor('darwin')],
    category: 'public.app-category.education',
    fileAssociations: {
      ext: ['conll', 'ptb', 'eaf', 'flextext', 'csv', 'tsv', 'txt'],
      name: 'Corpus',
      role: 'Viewer',
      rank: 'Alternate',
    },
  },
  win: { target: 'nsis', files: [filesFor('win32')] },
  nsis: { oneClick: false },
} satisfies Configuration;
