// Reads a connection string as libpq does. The parser in pg takes neither several hosts nor `keyword=value`.
import { CannotRun } from '../core/errors.ts';

/** Connection parameters, by libpq's keywords. */
export type Parameters = Partial<Record<string, string>>;

/** No part of the string is shown, since a mistake can put a piece of the password anywhere. */
const malformed = (): CannotRun =>
  new CannotRun(
    'GOVERNANCE_DATABASE_URL is not a PostgreSQL URL or connection string.',
    'Write it as postgres://user:password@host:5432/database, with no quotes around it, and percent-encode special characters in the password. Or write "host=… dbname=… user=…".',
  );

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw malformed();
  }
}

function parseUrl(rest: string): Parameters {
  const [, user = '', password = '', hosts = '', database = '', query = ''] =
    /^(?:([^/:?]*)(?::([^/]*))?@)?([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/s.exec(rest) ?? [];
  // An "@" with a host behind it means that a "/" in the password has ended the host early, which is then a secret.
  if (`${hosts}${database}`.includes('@') || (user === '' && /@[^=&]*([/?]|:\d)/.test(query))) throw malformed();
  const addresses = hosts.split(',').map((address) => {
    const match = /^(?:\[([^\]]+)\]|([^:[\]]*))(?::(\d*))?$/.exec(address);
    if (!match) throw malformed();
    return { host: decode(match[1] ?? match[2] ?? ''), port: match[3] ?? '' };
  });
  const parts = {
    user: decode(user),
    password: decode(password),
    host: addresses.map(({ host }) => host).join(),
    port: addresses.map(({ port }) => port).join(),
    dbname: decode(database),
  };
  const named = query.split('&').filter(Boolean).map(parseUrlParameter);
  return Object.fromEntries([...Object.entries(parts).filter(([, value]) => value !== ''), ...named]);
}

function parseUrlParameter(pair: string): [keyword: string, value: string] {
  if (pair === 'ssl=true') return ['sslmode', 'require'];
  const [, keyword, value = ''] = /^(\w+)=(.*)$/s.exec(pair) ?? [];
  if (keyword === undefined) throw malformed();
  // URL libraries write a space as "+". In a password or a path it stays a plus sign.
  return [keyword, decode(keyword === 'options' ? value.replaceAll('+', ' ') : value)];
}

function parsePairs(text: string): Parameters {
  const pairs = [...text.matchAll(/(\w+)\s*=\s*(?:'((?:\\.|[^\\'])*)'|((?!')(?:\\.|[^\\\s])*))\s*/gsy)];
  if (pairs.length === 0 || pairs.map(([whole]) => whole).join('') !== text) throw malformed();
  return Object.fromEntries(
    pairs.map(([, keyword = '', quoted, bare = '']) => [keyword, (quoted ?? bare).replace(/\\(.)/gs, '$1')]),
  );
}

export function parseConnectionString(typed: string): Parameters {
  const text = typed.trim();
  const [scheme] = /^postgres(ql)?:\/\//i.exec(text) ?? [];
  const parameters = scheme ? parseUrl(text.slice(scheme.length)) : parsePairs(text);
  // As in "user= password=secret", where an empty value takes in the next pair. The server would repeat it.
  const holdsSecret = ([keyword, value = '']: [string, string | undefined]): boolean =>
    !keyword.endsWith('password') && /password=|:\/\//.test(value);
  if (Object.entries(parameters).some(holdsSecret)) throw malformed();
  return parameters;
}

/** One section of a `pg_service.conf`. The first value of a keyword counts. */
export function parseService(file: string, name: string): Parameters | undefined {
  const lines = file.split('\n').map((line) => line.trim());
  const start = lines.indexOf(`[${name}]`);
  if (start < 0) return undefined;
  const end = lines.findIndex((line, index) => index > start && line.startsWith('['));
  const pairs = lines.slice(start + 1, end < 0 ? undefined : end).flatMap((line) => {
    if (line === '' || line.startsWith('#')) return [];
    const [, keyword, value] = /^(\w+)=(.*)$/.exec(line) ?? [];
    if (keyword !== undefined) return [[keyword, value] as const];
    throw new CannotRun(
      `The PostgreSQL service "${name}" has a line that cannot be read.`,
      'Write each of its lines as keyword=value, with no space around the "=".',
    );
  });
  return Object.fromEntries(pairs.reverse());
}
