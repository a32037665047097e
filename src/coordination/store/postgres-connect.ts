import os from 'node:os';
import pg from 'pg';
import { unique } from '../../core/collections.ts';
import { UserError, messageOf } from '../../core/errors.ts';
import { quietly } from '../../git/disk.ts';
import { addressOf, serversOf, settingsOf, tlsAttempts, type Server } from '../connection-settings.ts';
import { parseConnectionString, type Parameters } from '../connection-string.ts';
import { defaultHost, lookUpPassword, readService, tlsOptions } from './postgres-files.ts';

/** psql would wait for ever, and an agent's client lets a tool call through if its hook takes too long. */
const CONNECT_TIMEOUT = 5000;
const NO_TLS = 'The server does not support SSL connections';
const STARTING_UP = '57P03';

export interface Target {
  settings: Parameters;
  servers: Server[];
}

/** The string counts first, then its service, then the environment. */
export function targetOf(connectionString: string): Target {
  const given = parseConnectionString(connectionString);
  const service = given.service ?? process.env.PGSERVICE;
  const settings = settingsOf({ ...(service && readService(service)), ...given }, process.env);
  settings.user ??= quietly(() => os.userInfo().username) ?? process.env.USER;
  settings.dbname ??= settings.user;
  const servers = serversOf(settings).map((server) => ({ ...server, host: server.host || defaultHost(server.port) }));
  return { settings, servers };
}

/** Connects to the first server that answers and takes writes. No wait is longer than `timeout`. */
export async function connect({ settings, servers }: Target, timeout: number): Promise<pg.Client> {
  const failures: string[] = [];
  for (const server of servers) {
    const errors: unknown[] = [];
    for (const tls of tlsAttempts(settings, server)) {
      try {
        const client = await open(settings, server, tls, timeout);
        if (servers.length === 1 || (await takesWrites(client))) return client;
        errors.splice(0, Infinity, 'it is read-only');
        break;
      } catch (error) {
        if (error instanceof UserError) throw error;
        // A host with several addresses fails with one error for each, and no message of its own.
        errors.push(error instanceof AggregateError ? error.errors[0] : error);
        if (isOutOfReach(errors.at(-1))) break;
      }
    }
    const reasons = unique(errors.map(messageOf)).filter((reason) => errors.length === 1 || reason !== NO_TLS);
    failures.push(`${servers.length > 1 ? `${addressOf(server)}: ` : ''}${reasons.join('; ')}`);
    // As in psql, a server that turns the user down ends the search.
    if (errors.some((error) => error instanceof pg.DatabaseError && error.code !== STARTING_UP)) break;
  }
  const reason = failures.join('. ');
  const isUntrusted = /self.signed certificate|unable to (verify|get)/.test(reason);
  throw new Error(isUntrusted ? `${reason}. To trust it, give sslrootcert the file of its authority.` : reason);
}

/** A second attempt, with TLS or without, would fail in the same way. */
const isOutOfReach = (error: unknown): boolean =>
  /^(connect|getaddrinfo)$/.test((error as NodeJS.ErrnoException).syscall ?? '') ||
  messageOf(error) === 'timeout expired';

async function takesWrites(client: pg.Client): Promise<boolean> {
  let writable = false;
  try {
    const { rows } = await client.query<{ transaction_read_only: string }>('show transaction_read_only');
    return (writable = rows[0]?.transaction_read_only === 'off');
  } finally {
    if (!writable) await client.end();
  }
}

async function open(settings: Parameters, server: Server, tls: boolean, timeout: number): Promise<pg.Client> {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const seconds = Number(settings.connect_timeout);
  const binding = { required: settings.channel_binding === 'require', offered: false, proved: false };
  const unbound = new Error('channel_binding is "require", and the server did not authenticate in that way');
  const config = {
    host: server.address ?? server.host,
    port: server.port,
    user: settings.user,
    database: settings.dbname,
    async password(): Promise<string> {
      if (binding.required && !binding.offered) throw unbound;
      const password = settings.password ?? (await lookUpPassword(settings, server));
      if (password) return password;
      throw new Error('the server asks for a password, and none is in the URL, PGPASSWORD or the password file');
    },
    options: settings.options,
    application_name: settings.application_name ?? 'governance',
    ssl: tls && tlsOptions(settings, server),
    sslnegotiation: tls && settings.sslnegotiation === 'direct' ? 'direct' : 'postgres',
    enableChannelBinding: tls && settings.channel_binding !== 'disable',
    connectionTimeoutMillis: Math.min(timeout, seconds > 0 ? seconds * 1000 : CONNECT_TIMEOUT),
    query_timeout: timeout,
    types,
  } as const;
  // A lost connection fails the next query. As an unheard event it would end the process first.
  const client = new pg.Client(config).on('error', () => undefined);
  // pg binds the channel where that is offered, and cannot be told to insist.
  client.connection
    .on('authenticationSASL', ({ mechanisms }: { mechanisms: string[] }) => {
      binding.offered = tls && mechanisms.includes('SCRAM-SHA-256-PLUS');
    })
    .on('authenticationSASLFinal', () => (binding.proved = binding.offered));
  try {
    await client.connect();
    if (binding.required && !binding.proved) throw unbound;
    return client;
  } catch (error) {
    client.connection.stream.destroy();
    throw error;
  }
}
