// The files that psql reads for a connection, in the places where it looks for them.
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import type { ConnectionOptions, SecureVersion } from 'node:tls';
import pgpass from 'pgpass';
import { CannotRun, messageOf } from '../../core/errors.ts';
import { textOfFile, userHome } from '../../git/disk.ts';
import type { Server } from '../connection-settings.ts';
import { parseService, type Parameters } from '../connection-string.ts';

const isWindows = process.platform === 'win32';
const userFolder = (): string =>
  isWindows ? path.join(process.env.APPDATA ?? userHome(), 'postgresql') : path.join(userHome(), '.postgresql');

/** Where Linux distributions, and PostgreSQL's own builds, put the server's socket. */
const SOCKET_FOLDERS = ['/var/run/postgresql', '/tmp'];

export const defaultHost = (port: number): string =>
  SOCKET_FOLDERS.find((folder) => !isWindows && fs.existsSync(`${folder}/.s.PGSQL.${port}`)) ?? 'localhost';

export function readService(name: string): Parameters {
  const { PGSERVICEFILE, PGSYSCONFDIR } = process.env;
  const own = PGSERVICEFILE || path.join(isWindows ? userFolder() : userHome(), '.pg_service.conf');
  const files = [own, path.join(PGSYSCONFDIR || '/etc/postgresql-common', 'pg_service.conf')];
  for (const file of files) {
    const service = parseService(textOfFile(file) ?? '', name);
    if (service) return service;
  }
  throw new CannotRun(
    `There is no PostgreSQL service "${name}" in ${files.join(' or ')}.`,
    'Add it there, or name its file in PGSERVICEFILE.',
  );
}

/** From the password file. pg would read it too, but with a warning that it will stop doing so. */
export function lookUpPassword({ passfile, dbname, user }: Parameters, server: Server): Promise<string | undefined> {
  // The library takes the file's name from nowhere else.
  if (passfile) process.env.PGPASSFILE = passfile;
  const host = SOCKET_FOLDERS.includes(server.host) ? 'localhost' : server.host;
  return new Promise((resolve) => pgpass({ host, port: server.port, database: dbname, user }, resolve));
}

/** A file that is named must be there. Without that rule a mistyped path would switch verification off. */
function readNamed(settings: Parameters, keyword: string, usual: string): string | undefined {
  const named = settings[keyword];
  if (named === undefined) return textOfFile(path.join(userFolder(), usual));
  try {
    return fs.readFileSync(named, 'utf8');
  } catch (error) {
    throw new CannotRun(
      `The file that ${keyword} names cannot be read: ${messageOf(error)}`,
      'Give its whole path, since agents call from many folders.',
    );
  }
}

/** The server's certificate is verified if there is a root certificate, and its name only under `verify-full`. */
export function tlsOptions(settings: Parameters, { host }: Server): ConnectionOptions {
  const ca = settings.sslrootcert === 'system' ? undefined : readNamed(settings, 'sslrootcert', 'root.crt');
  const checksName = settings.sslmode === 'verify-full';
  if (settings.sslmode === 'verify-ca' ? !ca : ca === '') {
    throw new CannotRun(
      "There is no root certificate to verify the PostgreSQL server's with.",
      'Name its file in sslrootcert. For a public authority, use sslrootcert=system with sslmode=verify-full.',
    );
  }
  const cert = readNamed(settings, 'sslcert', 'postgresql.crt');
  return {
    host,
    servername: net.isIP(host) ? undefined : host,
    ca,
    crl: ca && readNamed(settings, 'sslcrl', 'root.crl'),
    cert,
    key: cert && readNamed(settings, 'sslkey', 'postgresql.key'),
    passphrase: settings.sslpassword,
    minVersion: settings.ssl_min_protocol_version as SecureVersion | undefined,
    maxVersion: settings.ssl_max_protocol_version as SecureVersion | undefined,
    rejectUnauthorized: checksName || ca !== undefined,
    ...(!checksName && { checkServerIdentity: () => undefined }),
  };
}
