import fc from 'fast-check';
import { serversOf, settingsOf } from '../../src/coordination/connection-settings.ts';
import { parseConnectionString } from '../../src/coordination/connection-string.ts';

const read = (text, env = {}) => {
  const settings = settingsOf(parseConnectionString(text), env);
  return { ...settings, servers: serversOf(settings).map(({ host, port }) => `${host} ${port}`) };
};

test.each([
  ['postgres://', { servers: [' 5432'], sslmode: 'prefer' }],
  ['postgres://[2001:db8::1]:6432,b,%2Frun/db\r\n', { servers: ['2001:db8::1 6432', 'b 5432', '/run 5432'] }],
  ['host=a,b port=7', { servers: ['a 7', 'b 7'] }],
  ['postgres://a:1/db?host=b&dbname=other', { servers: ['b 1'], dbname: 'other' }],
  ['postgres://me:p@ss#1?@a/my%20db', { user: 'me', password: 'p@ss#1?', dbname: 'my db' }],
  ['postgres://a/db?user=me@server&password=a+b', { user: 'me@server', password: 'a+b' }],
  ['postgres://a?options=-c+search_path%3Dx', { options: '-c search_path=x' }],
  ['sslrootcert=system', { sslmode: 'verify-full' }],
  ['requiressl=1', { sslmode: 'require' }],
])('%j', (text, expected) => {
  expect(read(text)).toMatchObject(expected);
});

test('the string counts before the environment, and an empty value means the default', () => {
  const env = { PGHOST: 'far', PGPORT: '7', PGSSLMODE: 'require' };
  expect(read("host=near sslmode=''", env)).toMatchObject({ servers: ['near 7'], sslmode: 'prefer' });
  expect(() => read('host=a', { PGREQUIREAUTH: 'md5' })).toThrow(/require_auth is not supported/);
});

test.each([
  ['governance', /not a PostgreSQL URL/],
  ['"postgres://a/db"', /not a PostgreSQL URL/],
  ['jdbc:postgresql://a/db', /not a PostgreSQL URL/],
  ['postgres://a/%zz', /not a PostgreSQL URL/],
  ["host='a", /not a PostgreSQL URL/],
  ['postgres://a:99999', /port is not a number/],
  ['host=a,b,c port=1,2', /do not match/],
  ['host=@abstract', /abstract namespace/],
  ['sslmode=on', /sslmode has a value that is not supported/],
  ['gssencmode=require', /gssencmode has a value/],
  ['target_session_attrs=standby', /target_session_attrs has a value/],
  ['requirepeer=postgres', /not supported/],
  ['sslrootcert=system sslmode=require', /needs sslmode=verify-full/],
  ['sslnegotiation=direct', /needs sslmode=require/],
  ['connect_timeout=soon', /not a number of seconds/],
  ['constructor=1', /no connection setting "constructor"/],
])('%j is refused', (text, reason) => {
  expect(() => read(text)).toThrow(reason);
});

test('any password comes back whole once it is encoded or quoted', () => {
  const property = fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (password) => {
    const forms = [
      `postgres://me:${encodeURIComponent(password)}@a/db`,
      `postgres://a/db?password=${encodeURIComponent(password)}`,
      `password='${password.replace(/['\\]/g, '\\$&')}' host=a`,
    ];
    expect(forms.map((text) => read(text).password)).toEqual(forms.map(() => password));
  });
  fc.assert(property, { seed: 19, numRuns: 200 });
});

test('no piece of a password that was pasted as it is becomes a name or part of a message', () => {
  const pieces = fc.array(fc.constantFrom('hush', 'hush', '12', ..."/?#@:&=%, '\\"), { minLength: 1, maxLength: 7 });
  const forms = [
    (password) => `postgres://me:${password}@db.invalid:5432/app`,
    (password) => `postgres://me:${password}@db.invalid/app?sslmode=require`,
    (password) => `postgres://me@db.invalid/app?password=${password}`,
    (password) => `host=db.invalid password=${password} dbname=app`,
    (password) => `host=db.invalid user= password=${password}`,
  ];
  const shown = (text) => {
    try {
      return JSON.stringify({ ...read(text), password: undefined });
    } catch ({ message, fix }) {
      return message + fix.trim();
    }
  };
  const property = fc.property(pieces, fc.constantFrom(...forms), (password, form) => {
    expect(shown(form(password.join('')))).not.toContain('hush');
  });
  fc.assert(property, { seed: 19, numRuns: 5000 });
});
