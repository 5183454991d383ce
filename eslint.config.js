import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The folders of src-main that each one may import. Every folder may use src-shared. */
const MAIN_LAYERS = {
  entry: ['cli', 'desktop', 'api', 'jobs', 'files'],
  desktop: ['api', 'files'],
  cli: ['api', 'files'],
  api: ['jobs', 'models', 'store', 'files'],
  jobs: ['models', 'store', 'files'],
  models: ['tensors'],
  store: [],
  files: [],
  tensors: [],
};

const forbid = (regex, message) => ({ regex, message });
const ELECTRON = forbid('^electron$', 'Only entry/electron.ts imports Electron.');
const SQLITE = forbid('^better-sqlite3$', 'All SQL lives in store/.');
const TENSORFLOW = forbid('^@tensorflow/', 'Take `tf` from tensors/backend.ts.');
const NODE = forbid('^node:', 'This folder also runs in the window, which has no Node.');
const MAIN = forbid('/src-main/', 'The backend is reached through src-shared/api.ts alone.');
const RENDERER = forbid('/src-renderer/', 'Nothing imports the window.');

const restrict = (files, patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: patterns.filter(Boolean) }] },
});

function layerRules(layer) {
  const closed = Object.keys(MAIN_LAYERS).filter(
    (other) => other !== layer && !MAIN_LAYERS[layer].includes(other),
  );
  return [
    forbid(
      `^(\\.\\./)+(${closed.join('|')})/`,
      `${layer}/ may import only: ${[...MAIN_LAYERS[layer], 'src-shared'].join(', ')}.`,
    ),
    RENDERER,
    layer !== 'store' && SQLITE,
    layer !== 'tensors' && TENSORFLOW,
  ];
}

export default defineConfig(
  { ignores: ['out', 'dist', 'test-results'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src-renderer/**', 'test/browser/**'],
    languageOptions: { globals: globals.browser },
    rules: { 'no-alert': 'error' },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    // State here is replaced whole, never mutated, so plain Maps and Sets are right.
    rules: { 'svelte/prefer-svelte-reactivity': 'off' },
  },
  {
    files: ['src-main/**/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
    },
  },
  {
    files: ['test/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ExpressionStatement > CallExpression > [object.name=fc][property.name=assert]',
          message: 'Await it, or a failing property does not fail its test.',
        },
      ],
    },
  },
  restrict(['src-shared/**'], [NODE, MAIN, RENDERER, ELECTRON, SQLITE, TENSORFLOW]),
  restrict(['src-renderer/**'], [NODE, MAIN, ELECTRON, SQLITE, TENSORFLOW]),
  Object.keys(MAIN_LAYERS).map((layer) =>
    restrict([`src-main/${layer}/**`], [...layerRules(layer), ELECTRON]),
  ),
  restrict(
    ['src-main/desktop/**'],
    [...layerRules('desktop'), { ...ELECTRON, allowTypeImports: true }],
  ),
  restrict(['src-main/entry/electron.ts'], layerRules('entry')),
);
