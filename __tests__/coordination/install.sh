#!/bin/sh
# Gathers PostgreSQL, psql and PgBouncer in a folder, for the tests that start servers of their own. It needs Debian.
# Usage: sh __tests__/coordination/install.sh DIR && GOVERNANCE_TEST_POSTGRES=DIR/bin npm test -- coordination/deployed
set -eu
into=${1:?Give the folder to install into.}
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

mkdir -p "$into/bin"
cd "$into"
as_root apt-get update -qq
# PgBouncer is unpacked and not installed, since its package would start a service.
apt-get download -qq pgbouncer
dpkg-deb --extract pgbouncer_*.deb pgbouncer
as_root env DEBIAN_FRONTEND=noninteractive apt-get satisfy -y -qq --no-upgrade \
  "postgresql, openssl, $(dpkg-deb --field pgbouncer_*.deb Depends)" >/dev/null

server=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
ln -sf "$server/initdb" "$server/postgres" "$server/psql" "$PWD/pgbouncer/usr/sbin/pgbouncer" bin/
# Both servers refuse to run as root, so root's tests start them as another user.
chmod -R a+rX .
