import type { Browser } from '@playwright/test';
import { existsSync } from 'node:fs';
import type { Sentence } from '../../src-shared/treebank/sentence.ts';
import { Scratch } from '../../test/support/coppice.ts';
import { shows, TimedWindow } from '../support/timed-window.ts';
import { bracketCorpus, conllu, dependencyCorpus, READ_ONLY_FORMATS } from './inputs.ts';

/** One line of the table. It asks the sitting for whatever it needs, so it can run alone. */
export interface Row {
  name: string;
  /** Gives milliseconds. */
  measure(sitting: Sitting): Promise<number>;
  /** Its input is no corpus, so it is timed once. */
  isUnsized?: boolean;
  /** It runs only when named, or under --all. */
  isSlow?: boolean;
}

type Corpus = 'arcs' | 'brackets';

const READING_MS = 1000;

/** A workspace and the inputs of one size. A command runs once, for its row or for another's need. */
export class Sitting {
  readonly scratch = new Scratch();
  readonly sentences: Sentence[];
  readonly #scale: number;
  readonly #browser: () => Promise<Browser>;
  readonly #commands = new Map<string, Promise<{ ms: number; stdout: string }>>();
  #server?: Awaited<ReturnType<Scratch['serve']>>;
  #window?: TimedWindow;

  constructor(scale: number, browser: () => Promise<Browser>) {
    this.#scale = scale;
    this.#browser = browser;
    this.sentences = dependencyCorpus(scale);
  }

  /** The corpus in the format of an extension; `ptb` is the corpus of brackets. */
  async file(extension: string): Promise<string> {
    const name = `corpus.${extension}`;
    const path = this.scratch.path(name);
    if (existsSync(path)) return path;
    if (extension === 'ptb') return this.scratch.write(name, bracketCorpus(this.#scale));
    const write = extension === 'conllu' ? conllu : READ_ONLY_FORMATS[extension];
    if (write) return this.scratch.write(name, write(this.sentences));
    await this.time(['convert', await this.file('conllu'), path]);
    return path;
  }

  /** From start to exit. */
  async time(args: string[]): Promise<number> {
    return (await this.#run(args)).ms;
  }

  async result(args: string[]) {
    return JSON.parse((await this.#run(args)).stdout);
  }

  async importing(corpus: Corpus): Promise<string[]> {
    return ['import', await this.file(corpus === 'arcs' ? 'conllu' : 'ptb'), '--name', corpus];
  }

  /** Its name, once it is in the workspace. */
  async corpus(corpus: Corpus = 'arcs'): Promise<string> {
    return (await this.result(await this.importing(corpus))).name;
  }

  async inducing(model: string, corpus: Corpus = 'arcs'): Promise<string[]> {
    return ['induce', await this.corpus(corpus), '--model', model];
  }

  /** The name of a finished run, and of its layer. */
  async run(model = 'rnng-vae', corpus?: Corpus): Promise<string> {
    return (await this.result(await this.inducing(model, corpus))).run;
  }

  async server() {
    return (this.#server ??= await this.scratch.serve());
  }

  /** The address of a run's trees in the window. */
  async treesOf(model?: string, corpus?: Corpus): Promise<string> {
    const name = await this.run(model, corpus);
    const corpora = await (await this.server()).call('corpora.list', {});
    const layer = corpora.flatMap(({ layers }) => layers).find((each) => each.name === name);
    return `trees?corpus=${layer?.corpusId}&layer=${layer?.id}`;
  }

  /** A freshly loaded page, whose first view the user has had time to read. */
  async window(): Promise<TimedWindow> {
    const { url } = await this.server();
    await this.#window?.page.close();
    const window = (this.#window = await TimedWindow.open(await this.#browser()));
    await window.page.goto(url);
    await window.time(async () => {}, shows(/TensorFlow|WebAssembly/, 'nav'));
    await window.page.waitForTimeout(READING_MS);
    return window;
  }

  async close(): Promise<void> {
    await this.#window?.page.close();
    this.#server?.child.kill();
    await this.#server?.ended;
    this.scratch[Symbol.dispose]();
  }

  #run(args: string[]) {
    const run = async () => {
      const started = performance.now();
      const { code, stdout, stderr } = await this.scratch.run(...args, '--json');
      if (code !== 0) throw new Error(stderr);
      return { ms: performance.now() - started, stdout };
    };
    const key = JSON.stringify(args);
    const outcome = this.#commands.get(key) ?? run();
    this.#commands.set(key, outcome);
    return outcome;
  }
}
