// A PostgreSQL server with TLS, a standby and PgBouncer, each on loopback and on a socket in one temporary folder.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { until } from './world.js';

export const PROGRAMS = process.env.GOVERNANCE_TEST_POSTGRES;
export const PASSWORD = "hush1 +/#?@'\\";

/** Neither program runs as root. */
const USER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {};

const ACCESS = `
local all secret scram-sha-256
local all all trust
hostssl all tls_only 127.0.0.1/32 trust
hostnossl all plain_only 127.0.0.1/32 trust
hostssl all by_certificate 127.0.0.1/32 cert
host all secret 127.0.0.1/32 scram-sha-256
host all governance 127.0.0.1/32 trust
`;

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export class Servers {
  // Short, since a socket's path may have only about 100 bytes.
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pg-'));
  #children = [];
  #options = { cwd: this.folder, env: { PATH: `${PROGRAMS}:${process.env.PATH}` }, ...USER };

  #run(command, ...args) {
    const { status, stdout, stderr, error } = spawnSync(command, args, { ...this.#options, encoding: 'utf8' });
    if (status !== 0) throw error ?? new Error(`${command}: ${stderr}`);
    return stdout.trim();
  }

  async #start(port, command, ...args) {
    const child = spawn(command, args, { ...this.#options, stdio: ['ignore', 'ignore', 'pipe'] });
    this.#children.push(child);
    let log = '';
    child.stderr.on('data', (text) => (log += text));
    await until(() => {
      if (child.exitCode !== null) throw new Error(`${command}: ${log}`);
      return /ready to accept|process up/.test(log);
    });
    return port;
  }

  /** Signs itself, and names only localhost or the given user. */
  #certificate(name, subject) {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes', '-keyout', `${name}.key`];
    const names = ['-subj', `/CN=${subject}`, '-addext', `subjectAltName=DNS:${subject}`];
    this.#run('openssl', 'req', '-x509', '-days', '2', ...key, ...names, '-out', `${name}.crt`);
  }

  async #postgres(data, settings) {
    const port = await freePort();
    const all = {
      port,
      listen_addresses: '127.0.0.1',
      unix_socket_directories: this.folder,
      fsync: 'off',
      ...settings,
    };
    const options = Object.entries(all).map(([name, value]) => `--${name}=${value}`);
    return this.#start(port, 'postgres', '-D', data, ...options);
  }

  /** Its databases are named after their way of pooling, and two connections serve all clients of a transaction pool. */
  async #pgbouncer() {
    const port = await freePort();
    const pools = ['session', 'transaction'].map(
      (mode) => `${mode}_pool = host=127.0.0.1 port=${this.port} pool_mode=${mode} pool_size=2`,
    );
    const settings = { listen_addr: '127.0.0.1', listen_port: port, unix_socket_dir: this.folder };
    const lines = Object.entries({ ...settings, auth_type: 'scram-sha-256', auth_file: 'users.txt' });
    const text = ['[databases]', ...pools, '[pgbouncer]', ...lines.map((pair) => pair.join(' = '))];
    fs.writeFileSync(this.path('pgbouncer.ini'), `${text.join('\n')}\n`);
    fs.writeFileSync(this.path('users.txt'), '"governance" "hush1"\n');
    return this.#start(port, 'pgbouncer', 'pgbouncer.ini');
  }

  path(name) {
    return path.join(this.folder, name);
  }

  sql(database, ...statements) {
    const target = `host=${this.folder} port=${this.port} user=governance dbname=${database}`;
    return this.#run('psql', '-XAt', '-v', 'ON_ERROR_STOP=1', target, ...statements.flatMap((text) => ['-c', text]));
  }

  async start() {
    fs.chmodSync(this.folder, 0o777);
    this.#certificate('server', 'localhost');
    this.#certificate('other', 'localhost');
    this.#certificate('client', 'by_certificate');
    this.#run('initdb', '--no-sync', '--username=governance', '--encoding=UTF8', '--auth=trust', 'primary');
    fs.writeFileSync(this.path('primary/pg_hba.conf'), ACCESS);
    this.#run('cp', '-Rp', 'primary', 'standby');
    this.#run('touch', 'standby/standby.signal');
    this.port = await this.#postgres('primary', {
      ssl: 'on',
      ssl_cert_file: this.path('server.crt'),
      ssl_key_file: this.path('server.key'),
      ssl_ca_file: this.path('client.crt'),
    });
    this.standbyPort = await this.#postgres('standby');
    const users = ['tls_only', 'plain_only', 'by_certificate', 'secret'];
    this.sql(
      'postgres',
      ...users.map((user) => `create user ${user} superuser`),
      `alter user secret password $$${PASSWORD}$$`,
    );
    this.poolerPort = await this.#pgbouncer();
    return this;
  }

  async stop() {
    for (const child of this.#children.filter(({ exitCode }) => exitCode === null)) {
      // PostgreSQL takes this for "stop at once", and PgBouncer for "stop".
      child.kill(child.spawnfile === 'postgres' ? 'SIGQUIT' : 'SIGTERM');
      await once(child, 'exit');
    }
    fs.rmSync(this.folder, { recursive: true, force: true });
  }
}
