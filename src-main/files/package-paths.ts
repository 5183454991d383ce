import { readFileSync } from 'node:fs';
import { join } from 'node:path';

// This file lies two folders below the package, both as source and once built.
const root = join(import.meta.dirname, '..', '..');

export const WORKER_SCRIPT = join(root, 'out/main/worker.js');
export const RENDERER_FOLDER = join(root, 'out/renderer');
export const GRAMMARS_FOLDER = join(root, 'resources/grammars');
export const ICON = join(root, 'resources/icon.png');
export const SAMPLE_CORPUS = join(root, 'resources/synthetic-sample.conllu.gz');

const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
export const VERSION: string = manifest.version;
