import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { hostname, tmpdir, userInfo } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

const PATH = [process.env.PATH, '/usr/sbin'].join(delimiter);
const isInstalled = (name) =>
  PATH.split(delimiter).some((folder) => existsSync(join(folder, name)));
export const hasSlurm = ['munged', 'slurmctld', 'slurmd', 'sbatch'].every(isInstalled);

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** A real Slurm of one node, on loopback, that shares nothing with any other on this machine. */
export class OneNodeSlurm {
  folder = mkdtempSync(join(tmpdir(), 'coppice-slurm-'));
  /** With these, Slurm's commands talk to it. */
  env = { SLURM_CONF: join(this.folder, 'slurm.conf'), PATH };
  #daemons = new Map();

  static async start(settings = {}) {
    const slurm = new OneNodeSlurm();
    try {
      await slurm.#start(settings);
    } catch (error) {
      await slurm.stop();
      throw error;
    }
    return slurm;
  }

  async #start(settings) {
    const path = (name) => join(this.folder, name);
    // munged wants its socket within everyone's reach.
    chmodSync(this.folder, 0o755);
    for (const name of ['state', 'spool']) mkdirSync(path(name));
    writeFileSync(path('munge.key'), randomBytes(128), { mode: 0o600 });
    const [controllerPort, nodePort] = await freePorts(2);
    const { username } = userInfo();
    const config = {
      ClusterName: 'test',
      SlurmctldHost: `${hostname().split('.')[0]}(127.0.0.1)`,
      SlurmctldPort: controllerPort,
      SlurmdPort: nodePort,
      SlurmUser: username,
      SlurmdUser: username,
      AuthType: 'auth/munge',
      AuthInfo: `socket=${path('munge.socket')}`,
      CommunicationParameters: 'NoInAddrAny,NoCtldInAddrAny',
      StateSaveLocation: path('state'),
      SlurmdSpoolDir: path('spool'),
      SlurmctldPidFile: path('slurmctld.pid'),
      SlurmdPidFile: path('slurmd.pid'),
      SlurmctldLogFile: path('slurmctld.log'),
      SlurmdLogFile: path('slurmd.log'),
      ProctrackType: 'proctrack/linuxproc',
      TaskPlugin: 'task/none',
      MpiDefault: 'none',
      SelectType: 'select/cons_tres',
      SelectTypeParameters: 'CR_CPU',
      SlurmdParameters: 'config_overrides',
      SchedulerParameters: 'batch_sched_delay=0,sched_min_interval=0,sched_interval=1',
      ReturnToService: 2,
      ...settings,
      NodeName: 'node NodeHostname=127.0.0.1 NodeAddr=127.0.0.1 CPUs=2',
      PartitionName: 'main Nodes=node Default=YES State=UP',
    };
    writeFileSync(
      this.env.SLURM_CONF,
      Object.entries(config)
        .map(([key, value]) => `${key}=${value}\n`)
        .join(''),
    );
    this.#spawn('munged', [
      ...[
        '--foreground',
        '--force',
        `--key-file=${path('munge.key')}`,
        `--socket=${path('munge.socket')}`,
      ],
      ...[`--pid-file=${path('munge.pid')}`, `--seed-file=${path('munge.seed')}`],
    ]);
    await this.#until(() => existsSync(path('munge.socket')));
    this.#spawn('slurmctld', ['-D']);
    await this.#until(() => this.#answers('scontrol', 'ping').includes('UP'));
    this.#spawn('slurmd', ['-D', '-N', 'node']);
    await this.#until(() => this.#answers('sinfo', '--noheader', '--format=%T').trim() === 'idle');
  }

  #spawn(name, args) {
    const child = spawn(name, args, { env: this.env, cwd: this.folder, stdio: 'ignore' });
    this.#daemons.set(name, { child, ended: once(child, 'exit') });
  }

  #answers(program, ...args) {
    return spawnSync(program, args, { env: this.env, encoding: 'utf8' }).stdout;
  }

  async #until(isReady) {
    for (const deadline = Date.now() + 60_000; !isReady(); await setTimeout(50)) {
      const dead = [...this.#daemons].find(([, { child }]) => child.exitCode !== null)?.[0];
      if (!dead && Date.now() < deadline) continue;
      const logs = ['slurmctld.log', 'slurmd.log']
        .map((name) => join(this.folder, name))
        .filter(existsSync);
      throw new Error(
        `${dead ?? 'Slurm'} did not start.\n${logs.map((log) => readFileSync(log, 'utf8')).join('')}`,
      );
    }
  }

  run(program, ...args) {
    return execFileSync(program, args, { env: this.env, encoding: 'utf8' }).trim();
  }

  /** The tasks that are waiting or running, each as these fields of squeue. */
  queue(format = '%i %T') {
    return this.run('squeue', '--noheader', '--array', `--format=${format}`)
      .split('\n')
      .filter(Boolean);
  }

  /** Tasks would outlive the daemons, so they go first. */
  async stop() {
    try {
      if (!this.#daemons.has('slurmd')) return;
      this.#answers('scancel', '--partition=main');
      await this.#until(() => this.#answers('squeue', '--noheader') === '');
    } finally {
      for (const { child } of this.#daemons.values()) child.kill('SIGKILL');
      await Promise.all([...this.#daemons.values()].map(({ ended }) => ended));
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    }
  }
}
