// What libpq's parameters mean for this tool. One that it cannot honour is refused, never dropped.
import { CannotRun } from '../core/errors.ts';
import { choiceOf } from '../core/text.ts';
import type { Parameters } from './connection-string.ts';

/** The keywords that have an effect, each with its environment variable. */
const VARIABLES: Parameters = {
  host: 'PGHOST',
  hostaddr: 'PGHOSTADDR',
  port: 'PGPORT',
  dbname: 'PGDATABASE',
  user: 'PGUSER',
  password: 'PGPASSWORD',
  passfile: 'PGPASSFILE',
  service: 'PGSERVICE',
  options: 'PGOPTIONS',
  application_name: 'PGAPPNAME',
  connect_timeout: 'PGCONNECT_TIMEOUT',
  target_session_attrs: 'PGTARGETSESSIONATTRS',
  channel_binding: 'PGCHANNELBINDING',
  gssencmode: 'PGGSSENCMODE',
  sslmode: 'PGSSLMODE',
  requiressl: 'PGREQUIRESSL',
  sslnegotiation: 'PGSSLNEGOTIATION',
  sslrootcert: 'PGSSLROOTCERT',
  sslcrl: 'PGSSLCRL',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
  sslpassword: undefined,
  ssl_min_protocol_version: 'PGSSLMINPROTOCOLVERSION',
  ssl_max_protocol_version: 'PGSSLMAXPROTOCOLVERSION',
};

/** These restrict whom to trust or change the protocol, and pg has no way to do so. */
const UNSUPPORTED: Parameters = {
  require_auth: 'PGREQUIREAUTH',
  requirepeer: 'PGREQUIREPEER',
  sslcrldir: 'PGSSLCRLDIR',
  sslcertmode: 'PGSSLCERTMODE',
  replication: undefined,
};

/** These only tune a connection, and one that lasts for a single call does without. */
const WITHOUT_EFFECT =
  /^(keepalives(_idle|_interval|_count)?|tcp_user_timeout|client_encoding|fallback_application_name|sslcompression|sslsni|load_balance_hosts|krbsrvname|gsslib|gssdelegation)$/;

const TLS_VERSIONS = ['TLSv1', 'TLSv1.1', 'TLSv1.2', 'TLSv1.3'];
const CHOICES: Record<string, string[]> = {
  sslmode: ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'],
  sslnegotiation: ['postgres', 'direct'],
  channel_binding: ['disable', 'prefer', 'require'],
  gssencmode: ['disable', 'prefer'],
  // Every call writes, so a standby is of no use.
  target_session_attrs: ['any', 'read-write', 'primary'],
  ssl_min_protocol_version: TLS_VERSIONS,
  ssl_max_protocol_version: TLS_VERSIONS,
};

const WHERE = 'GOVERNANCE_DATABASE_URL, or the PG variable or service file that sets it';

/** The given parameters, and the environment's for those that are not given. An empty value means the default. */
export function settingsOf(given: Parameters, env: Parameters): Parameters {
  refuseUnknown(given);
  const inherited = Object.entries({ ...VARIABLES, ...UNSUPPORTED }).map(
    ([keyword, variable = '']) => [keyword, env[variable]] as const,
  );
  const all = Object.entries({ ...Object.fromEntries(inherited), ...given });
  const settings: Parameters = Object.fromEntries(all.filter(([, value]) => value));
  const unsupported = Object.keys(UNSUPPORTED).find((keyword) => keyword in settings);
  if (unsupported)
    throw new CannotRun(`PostgreSQL's setting ${unsupported} is not supported.`, `Take it out of ${WHERE}.`);
  for (const [keyword, choices] of Object.entries(CHOICES)) {
    if (choices.includes(settings[keyword] ?? choices[0] ?? '')) continue;
    throw new CannotRun(
      `PostgreSQL's setting ${keyword} has a value that is not supported.`,
      `Make it ${choiceOf(choices)}, in ${WHERE}.`,
    );
  }
  const trustsSystem = settings.sslrootcert === 'system';
  settings.sslmode ??= trustsSystem ? 'verify-full' : settings.requiressl === '1' ? 'require' : 'prefer';
  if (trustsSystem && settings.sslmode !== 'verify-full')
    throw new CannotRun('sslrootcert=system needs sslmode=verify-full.', `Set that in ${WHERE}.`);
  if (settings.sslnegotiation === 'direct' && !/^(require|verify)/.test(settings.sslmode))
    throw new CannotRun('sslnegotiation=direct needs sslmode=require or stricter.', `Set that in ${WHERE}.`);
  if (!/^-?\d{1,6}$/.test(settings.connect_timeout ?? '0'))
    throw new CannotRun('connect_timeout is not a number of seconds.', `Correct it in ${WHERE}.`);
  return settings;
}

function refuseUnknown(given: Parameters): void {
  const keywords = Object.keys(given);
  const unknown = keywords.find(
    (keyword) => !Object.hasOwn({ ...VARIABLES, ...UNSUPPORTED }, keyword) && !WITHOUT_EFFECT.test(keyword),
  );
  if (unknown === undefined) return;
  // What follows a password may be the rest of it, and so may what stands before an "@".
  const mayBeSecret = keywords[keywords.indexOf(unknown) - 1]?.endsWith('password') || given[unknown]?.includes('@');
  throw new CannotRun(
    mayBeSecret
      ? 'GOVERNANCE_DATABASE_URL has an unknown setting, or a password that needs quotes or percent-encoding.'
      : `PostgreSQL has no connection setting "${unknown}".`,
    'Correct it in GOVERNANCE_DATABASE_URL, or take it out. psql refuses it too.',
  );
}

export interface Server {
  /** A host's name or a socket's folder. It is empty for the default socket. */
  host: string;
  /** Where to connect to, if the name is not to be looked up. */
  address?: string;
  port: number;
}

/** The servers to try, in order. */
export function serversOf({ host, hostaddr, port = '' }: Parameters): Server[] {
  const [names, addresses, ports] = [host?.split(','), hostaddr?.split(','), port.split(',')];
  const count = (addresses ?? names)?.length ?? 1;
  if ((names && names.length !== count) || (ports.length !== 1 && ports.length !== count))
    throw new CannotRun(
      'The numbers of hosts and ports do not match.',
      `Give one port, or one for each host, in ${WHERE}.`,
    );
  return Array.from({ length: count }, (_, index) => {
    const number = ports[ports.length === 1 ? 0 : index] || '5432';
    if (!/^\d+$/.test(number) || Number(number) < 1 || Number(number) > 65_535)
      throw new CannotRun("PostgreSQL's port is not a number from 1 to 65535.", `Correct it in ${WHERE}.`);
    const address = addresses?.[index] || undefined;
    const name = names?.[index] || (address ?? '');
    if (name.startsWith('@'))
      throw new CannotRun('A socket in the abstract namespace is not supported.', "Give a socket's folder or a host.");
    return { host: name, address, port: Number(number) };
  });
}

export const isSocket = ({ host, address }: Server): boolean => address === undefined && host.startsWith('/');

/** Whether each attempt on a server uses TLS, in the order of the attempts. */
export function tlsAttempts({ sslmode }: Parameters, server: Server): boolean[] {
  if (sslmode === 'disable' || isSocket(server)) return [false];
  if (sslmode === 'allow') return [false, true];
  return sslmode === 'prefer' ? [true, false] : [true];
}

export function addressOf({ host, port }: Server): string {
  return `${host.startsWith('/') ? encodeURIComponent(host) : host.includes(':') ? `[${host}]` : host}:${port}`;
}
