import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { once } from './once.js';
import { fail, findOnPath, runQuietly } from './programs.js';

const OLDEST_NODE = [22, 18];
const CONDA_PACKAGES = ['nodejs=24', 'libtensorflow=2.19.1=cpu*'];
const TFJS_NODE = '@tensorflow/tfjs-node';
const TFJS_VERSION = '4.22.0';
const BINDING = 'lib/napi-v8/tfjs_binding.node';

const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'coppice');
const prefix = join(cache, 'runtime');
const runtimeTfjs = join(prefix, 'tfjs/node_modules', TFJS_NODE);

function nodeIsRecent() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  return major > OLDEST_NODE[0] || (major === OLDEST_NODE[0] && minor >= OLDEST_NODE[1]);
}

function hasOwnBinding() {
  try {
    const manifest = createRequire(import.meta.url).resolve(`${TFJS_NODE}/package.json`);
    return existsSync(join(dirname(manifest), BINDING));
  } catch {
    return false;
  }
}

function installCondaPackages() {
  console.error(`Setting up Node and TensorFlow in ${prefix} (once, 1.1 GB)…`);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ['--override-channels', '-c', 'conda-forge'];
  return runQuietly('micromamba', ['create', '-y', '-p', prefix, ...channel, ...CONDA_PACKAGES]);
}

function compileBinding() {
  const project = join(prefix, 'tfjs');
  mkdirSync(project, { recursive: true });
  writeFileSync(join(project, 'package.json'), '{}');
  const install = ['install', '--prefix', project, '--ignore-scripts'];
  if (!runQuietly('npm', [...install, `${TFJS_NODE}@${TFJS_VERSION}`])) return false;
  mkdirSync(dirname(join(runtimeTfjs, BINDING)), { recursive: true });
  const flags = [
    ...['-std=c++17', '-O2', '-shared', '-fPIC'],
    ...['-DNAPI_VERSION=8', '-DNODE_GYP_MODULE_NAME=tfjs_binding'],
    ...[`-I${prefix}/include/node`, `-I${prefix}/include`],
    ...['binding/tfjs_backend.cc', 'binding/tfjs_binding.cc'],
    ...[`-L${prefix}/lib`, `-Wl,-rpath,${prefix}/lib`, '-ltensorflow', '-o', BINDING],
  ];
  return runQuietly('g++', flags, { cwd: runtimeTfjs });
}

/** @param {string} name @param {string} version @param {() => boolean} work */
function installOnce(name, version, work) {
  return once({ stamp: join(prefix, `.${name}`), lock: join(cache, 'lock'), version }, work);
}

/**
 * The Node that runs Coppice and its environment: this Node if it is recent and has a TensorFlow
 * binding, else a private one from conda-forge, else this one with WebAssembly.
 * @returns {{ node: string, env: NodeJS.ProcessEnv }}
 */
export function chooseRuntime() {
  const asIs = { node: process.execPath, env: process.env };
  if (nodeIsRecent() && hasOwnBinding()) return asIs;

  const canInstall = process.platform === 'linux' && findOnPath('micromamba') !== undefined;
  const install = () => canInstall && installCondaPackages();
  if (installOnce('packages', CONDA_PACKAGES.join(' '), install)) {
    const compile = () => findOnPath('g++') !== undefined && compileBinding();
    const binding = installOnce('binding', TFJS_VERSION, compile) && {
      COPPICE_TFJS_NODE: runtimeTfjs,
      // Electron's own Node can load this binding only with the C++ library that it was linked to.
      COPPICE_WORKER_PRELOAD: join(prefix, 'lib/libstdc++.so.6'),
    };
    const PATH = `${join(prefix, 'bin')}${delimiter}${process.env.PATH}`;
    return { node: join(prefix, 'bin/node'), env: { ...process.env, ...binding, PATH } };
  }
  if (nodeIsRecent()) return asIs;
  return fail(
    `Node ${process.versions.node} is too old. Install Node ${OLDEST_NODE.join('.')} or newer` +
      ' (https://nodejs.org) or, on Linux, put micromamba on PATH, and start again.',
  );
}
