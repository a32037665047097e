// PostgreSQL as it is deployed. Each way of connecting is held against psql.
import fs from 'node:fs';
import { CLI, Repo, tempDir } from '../support/repo.js';
import { PASSWORD, PROGRAMS, Servers } from './servers.js';
import { until } from './world.js';

const describeInstalled = PROGRAMS ? describe : describe.skip;

describeInstalled('with the programs that install.sh puts in GOVERNANCE_TEST_POSTGRES', () => {
  let [servers, repo, home] = [];
  let repositories = 0;

  beforeAll(async () => {
    servers = new Servers();
    await servers.start();
    repo = Repo.with();
    // psql takes only a key that is its user's own.
    home = new Repo().write({ 'client.key': fs.readFileSync(servers.path('client.key')) });
    const escaped = PASSWORD.replaceAll('\\', '\\\\');
    home.write({
      pgpass: `# Ours\nlocalhost:1:*:*:wrong\n127.0.0.1:${servers.port}:postgres:secret:${escaped}\n`,
      services: `[other]\nport=1\n\n[agents]\n# Ours\nhost=127.0.0.1\nport=${servers.port}\nuser=tls_only\n`,
    });
    for (const file of ['client.key', 'pgpass']) fs.chmodSync(home.path(file), 0o600);
  });
  afterAll(() => servers.stop());

  const filled = (text) =>
    text.replace(
      /\{(\w+)\}/g,
      (_, name) =>
        ({
          port: servers.port,
          standby: servers.standbyPort,
          pooler: servers.poolerPort,
          folder: servers.folder,
          encodedFolder: encodeURIComponent(servers.folder),
          empty: encodeURIComponent(home.dir),
          home: home.dir,
          encodedPassword: encodeURIComponent(PASSWORD),
          quotedPassword: `'${PASSWORD.replace(/['\\]/g, '\\$&')}'`,
        })[name],
    );

  /** The defaults lead to these servers too, so that no mistake reaches another. */
  const envFor = (target, variables = {}) => ({
    PGHOST: servers.folder,
    PGPORT: String(servers.port),
    PGUSER: 'governance',
    PGDATABASE: 'postgres',
    ...Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, filled(value)])),
    GOVERNANCE_DATABASE_URL: filled(target),
    GOVERNANCE_REPOSITORY: `test-${++repositories}`,
  });

  function tryBoth(target, variables) {
    const env = envFor(target, variables);
    const psql = repo.spawn(`${PROGRAMS}/psql`, ['-Xw', filled(target), '-c', 'select 1'], { env });
    const ours = repo.run(['claim', 'a.md', '--format', 'json'], { env: { ...env, GOVERNANCE_DEBUG: '1' } });
    expect(ours.output).not.toContain('hush1');
    return { psql, ours };
  }

  const at = (user, query) => `postgres://${user}@localhost:{port}/postgres?${query}`;
  const byAddress = (query) => `postgres://governance@127.0.0.1:{port}/postgres?${query}`;
  const ROOT = 'sslrootcert={folder}/server.crt';
  const WRONG_ROOT = 'sslrootcert={folder}/other.crt';

  test.each(
    [
      ['postgres://governance@/postgres?host={folder}&port={port}', { PGHOST: '{home}' }],
      ['postgresql://governance@{encodedFolder}:{port}/postgres?sslmode=verify-full', { PGHOST: '{home}' }],
      ['postgres://'],
      ['postgres://{empty}:{port},127.0.0.1:{port}/postgres?connect_timeout=3&keepalives=1'],
      ["host = 127.0.0.1  port={port} dbname='postgres' user=secret password={quotedPassword}"],
      ['postgres://secret:{encodedPassword}@127.0.0.1:{port}'],
      ['postgres:///postgres?user=secret&password={encodedPassword}'],
      ['user=secret', { PGPASSWORD: PASSWORD }],
      ['user=secret host=127.0.0.1', { PGPASSFILE: '{home}/pgpass' }],
      ['user=secret host=127.0.0.1 passfile={home}/pgpass'],
      ['service=agents', { PGSERVICEFILE: '{home}/services', PGHOST: '{home}' }],
      [at('tls_only', '')],
      [at('plain_only', '')],
      [at('plain_only', 'sslmode=disable')],
      [at('plain_only', 'sslmode=allow')],
      [at('tls_only', 'sslmode=allow')],
      [at('tls_only', 'sslmode=require')],
      [at('tls_only', 'ssl=true')],
      [at('tls_only', `sslmode=verify-full&${ROOT}`)],
      [at('tls_only', ''), { PGSSLMODE: 'verify-full', PGSSLROOTCERT: '{folder}/server.crt' }],
      [at('tls_only', `sslmode=verify-full&${ROOT}&hostaddr=127.0.0.1`)],
      [at('by_certificate', 'sslcert={folder}/client.crt&sslkey={home}/client.key')],
      [at('secret:{encodedPassword}', 'sslmode=require&channel_binding=require')],
      [byAddress(`sslmode=verify-ca&${ROOT}`)],
      [byAddress(`sslmode=require&${ROOT}`)],
      [byAddress(`sslmode=prefer&${WRONG_ROOT}`)],
    ].map(([target, variables]) => ({ target, variables })),
  )('psql and a claim both take $target', ({ target, variables }) => {
    const { psql, ours } = tryBoth(target, variables);
    expect([psql.stderr, psql.status]).toEqual(['', 0]);
    expect([ours.stderr, ours.status]).toEqual(['', 0]);
  });

  test.each([
    [at('tls_only', 'sslmode=disable'), /no pg_hba\.conf entry/],
    [at('plain_only', 'sslmode=require'), /no pg_hba\.conf entry/],
    [at('governance', 'sslmode=verify-ca'), /no root certificate/],
    [at('governance', 'sslmode=verify-full'), /self-signed certificate[^]*sslrootcert/],
    [at('governance', `sslmode=require&${WRONG_ROOT}`), /self-signed certificate/],
    [at('governance', `sslmode=verify-ca&${WRONG_ROOT}`), /self-signed certificate/],
    [at('governance', 'sslmode=verify-full&sslrootcert={home}/none.crt'), /sslrootcert names cannot be read/],
    [byAddress(`sslmode=verify-full&${ROOT}`), /does not match/],
    [at('by_certificate', 'sslmode=require'), /requires a valid client certificate/],
    [at('governance', 'channel_binding=require'), /channel_binding/],
    [at('secret:{encodedPassword}', 'sslmode=disable&channel_binding=require'), /channel_binding/],
    ['postgres://127.0.0.1:{standby}/postgres?sslmode=require', /does not support SSL/],
    [at('secret:hush1', 'sslmode=require'), /password authentication failed/],
    [at('secret', ''), /asks for a password/],
    ['postgres://{empty}:{port},{empty}:{standby}/postgres', /: connect ENOENT.*: connect ENOENT/],
    ['postgres://127.0.0.1:{port}/missing', /database \\?"missing\\?" does not exist/],
    ['postgres://secret:hush1@127.0.0.1:{port}/postgres?sslmod=require', /no connection setting \\?"sslmod/],
    ['service=none', /no PostgreSQL service/],
  ])('psql and a claim both refuse %s', (target, reason) => {
    const { psql, ours } = tryBoth(target);
    expect(psql.status).toBe(2);
    expect([ours.status, ours.stderr]).toEqual([2, expect.stringMatching(reason)]);
  });

  test("a root certificate and a password in psql's usual places are used", () => {
    const user = new Repo(tempDir()).write({ '.pgpass': home.read('pgpass') });
    fs.chmodSync(user.path('.pgpass'), 0o600);
    const attempt = (certificate) => {
      user.write({ '.postgresql/root.crt': fs.readFileSync(servers.path(certificate)) });
      const { psql, ours } = tryBoth('host=127.0.0.1 user=secret sslmode=require', { HOME: user.dir });
      return [psql.status, ours.status];
    };
    expect([attempt('server.crt'), attempt('other.crt')]).toEqual([
      [0, 0],
      [2, 2],
    ]);
  });

  test('of several hosts, a standby is passed over', () => {
    const { ours } = tryBoth('postgres://127.0.0.1:{standby},127.0.0.1:{port}/postgres');
    expect([ours.stderr, ours.status]).toEqual(['', 0]);
    expect(tryBoth('postgres://127.0.0.1:{standby}/postgres').ours.stderr).toMatch(/read-only transaction/);
  });

  test.each([
    ['repeatable_read', 'repeatable read', 'postgres://127.0.0.1:{port}'],
    ['serializable', 'serializable', 'postgres://127.0.0.1:{port}'],
    ['session_pool', 'read committed', 'postgres://governance:hush1@127.0.0.1:{pooler}'],
    ['transaction_pool', 'serializable', 'postgres://governance:hush1@127.0.0.1:{pooler}'],
  ])('in a new database, %s, racing claims have one winner and no charge is lost', async (database, level, server) => {
    servers.sql(
      'postgres',
      `create database ${database}`,
      `alter database ${database} set default_transaction_isolation = '${level}'`,
    );
    const env = envFor(`${server}/${database}`);
    const race = async (...args) => {
      const runs = [...'abcdef'].map((agent) =>
        repo.start(process.execPath, [CLI, ...args, '--agent', agent], { env }),
      );
      return (await Promise.all(runs)).map(({ status, stderr }) => (status === 2 ? stderr : status)).sort();
    };
    expect(await race('claim', 'task:1')).toEqual([0, 1, 1, 1, 1, 1]);

    // While this holds the repository's row, every racer takes its snapshot and waits.
    const lock = `begin; update governance_repositories set stop = null;
      do $$ begin while (select count(*) from pg_locks where not granted) < 2 loop perform pg_sleep(0.02); end loop; end $$;`;
    const direct = filled(`postgres:///${database}`);
    const holder = repo.start(`${PROGRAMS}/psql`, ['-X', direct, '-c', `${lock} commit`], { env });
    const holding = `select count(*) from pg_stat_activity where wait_event = 'PgSleep'`;
    await until(() => servers.sql(database, holding) === '1');
    expect(await race('spend', '0.01')).toEqual([0, 0, 0, 0, 0, 0]);
    expect((await holder).status).toBe(0);
    expect(servers.sql(database, 'select cost from governance_runs')).toBe('0.06');

    const setting = ['-XAt', env.GOVERNANCE_DATABASE_URL, '-c', 'show idle_in_transaction_session_timeout'];
    expect(repo.spawn(`${PROGRAMS}/psql`, setting, { env }).stdout).toBe('0\n');
  });
});
