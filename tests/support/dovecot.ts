import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../../scripts/postgres.js';

const DOVECOT = '/usr/sbin/dovecot';

/** It must start as root, and these settings are those of version 2.3. */
export const hasDovecot =
  existsSync(DOVECOT) && process.getuid() === 0 && execFileSync(DOVECOT, ['--version']).toString().startsWith('2.3');

/** An IMAP server on loopback, over TLS with a certificate of its own. Every login has this password and the same inbox. */
export async function startDovecot(password) {
  const folder = mkdtempSync(join(tmpdir(), 'dovecot-'));
  const inside = (...parts) => join(folder, ...parts);
  const port = await freePort();
  const starttlsPort = await freePort();
  for (const part of ['new', 'cur', 'tmp']) mkdirSync(inside('mail', part), { recursive: true });
  const certify = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=mail -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...certify.split(' '), '-keyout', inside('key.pem'), '-out', inside('cert.pem')], {
    stdio: 'ignore',
  });
  execFileSync('chown', ['-R', 'nobody', inside('mail')]);
  chmodSync(folder, 0o755);
  const settings = `
base_dir = ${inside('run')}
state_dir = ${inside('state')}
log_path = ${inside('log')}
protocols = imap
listen = 127.0.0.1
ssl_cert = <${inside('cert.pem')}
ssl_key = <${inside('key.pem')}
auth_failure_delay = 0
mail_location = maildir:${inside('mail')}
passdb {
  driver = static
  args = password=${password}
}
userdb {
  driver = static
  args = uid=nobody gid=nogroup home=${inside('mail')}
}
service imap-login {
  inet_listener imap {
    port = ${starttlsPort}
  }
  inet_listener imaps {
    port = ${port}
  }
}
`;
  writeFileSync(inside('dovecot.conf'), settings);
  const child = spawn(DOVECOT, ['-F', '-c', inside('dovecot.conf')], { stdio: 'ignore' });
  let serial = 0;
  return {
    port,
    starttlsPort,
    certificate: inside('cert.pem'),
    deliver: (message) => writeFileSync(inside('mail', 'new', `${1_000_000 + (serial += 1)}.test`), message),
    /** A file's name holds its flags. */
    files: () => ['new', 'cur'].flatMap((part) => readdirSync(inside('mail', part))),
    renumber() {
      for (const name of readdirSync(inside('mail'))) if (name.startsWith('dovecot')) rmSync(inside('mail', name));
      writeFileSync(inside('mail', 'dovecot-uidlist'), '3 V7 N500\n', { mode: 0o666 });
      execFileSync('chown', ['-R', 'nobody', inside('mail')]);
    },
    async close() {
      child.kill();
      await once(child, 'exit');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
