import { UserError } from '../../src-shared/errors.ts';
import { errorOf, type Ending, type Question } from './messages.ts';
import { Cancelled } from './queue.ts';
import type { Service, ServiceName } from './services.ts';
import type { WorkerProcess } from './worker-process.ts';

/** After this long without a question, the process ends and its memory is free. */
const IDLE_MS = 20 * 60_000;

type Method = (input: never) => unknown;
type MethodOf<Name extends ServiceName, Key extends keyof Service<Name>> = Extract<
  Service<Name>[Key],
  Method
>;

interface Asked extends PromiseWithResolvers<unknown> {
  question: Question;
  topic?: string;
}

/** A worker that stays, answering one question at a time. It is started again whenever needed. */
export class Resident<Name extends ServiceName> {
  readonly #address: Pick<Question, 'service' | 'workspacePath'>;
  readonly #start: () => WorkerProcess;
  #worker?: WorkerProcess;
  #current?: Asked;
  #waiting: Asked[] = [];
  #idleTimer?: NodeJS.Timeout;

  constructor(service: Name, workspacePath: string, start: () => WorkerProcess) {
    this.#address = { service, workspacePath };
    this.#start = start;
  }

  /** `topic` is what `cancel` knows the question by. */
  ask<Key extends keyof Service<Name> & string>(
    method: Key,
    input: Parameters<MethodOf<Name, Key>>[0],
    topic?: string,
  ): Promise<Awaited<ReturnType<MethodOf<Name, Key>>>> {
    const asked = {
      ...Promise.withResolvers(),
      question: { ...this.#address, method, input },
      topic,
    };
    this.#waiting.push(asked);
    this.#proceed();
    return asked.promise as never;
  }

  /** Drops the questions whose topic passes. One that is being answered takes the process with it. */
  cancel(passes: (topic?: string) => boolean): void {
    const dropped = this.#waiting.filter(({ topic }) => passes(topic));
    this.#waiting = this.#waiting.filter((asked) => !dropped.includes(asked));
    for (const asked of dropped) asked.reject(new Cancelled());
    if (this.#current && passes(this.#current.topic)) this.#stop(new Cancelled());
  }

  close(): void {
    this.cancel(() => true);
    this.#stop(new Cancelled());
  }

  #stop(reason: Error): void {
    this.#worker?.kill();
    this.#current?.reject(reason);
    this.#worker = this.#current = undefined;
    this.#proceed();
  }

  #proceed(): void {
    if (this.#current) return;
    clearTimeout(this.#idleTimer);
    this.#current = this.#waiting.shift();
    if (this.#current) (this.#worker ??= this.#launch()).send(this.#current.question);
    else if (this.#worker) this.#idleTimer = setTimeout(() => this.close(), IDLE_MS).unref();
  }

  #launch(): WorkerProcess {
    const worker = this.#start();
    worker.onMessage((message) => {
      if (worker !== this.#worker) return;
      const ending = message as Ending;
      if (ending.type === 'done') this.#current?.resolve(ending.result);
      else this.#current?.reject(errorOf(ending));
      this.#current = undefined;
      this.#proceed();
    });
    worker.onExit((cause) => {
      if (worker !== this.#worker) return;
      this.#stop(
        new UserError(`A worker process died (${cause}), perhaps for lack of memory. Try again.`),
      );
    });
    return worker;
  }
}
