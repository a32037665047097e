// Runs in a network namespace that has only loopback. Starts a client there, and carries its requests to the mock model.
// Usage: node relay.js PORT SOCKET COMMAND [ARGUMENT...]
import { spawn } from 'node:child_process';
import net from 'node:net';
import { pipeline } from 'node:stream';

const [port, socket, command, ...args] = process.argv.slice(2);

net
  .createServer((client) => pipeline(client, net.connect(socket), client, () => undefined))
  .listen(Number(port), '127.0.0.1', () => {
    spawn(command, args, { stdio: 'inherit' }).on('exit', (code) => process.exit(code ?? 1));
  });
