import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { loadSettings, siteUrl } from '@/lib/core/settings';

const folder = mkdtempSync(join(tmpdir(), 'broadsheet-settings-'));
afterAll(() => rmSync(folder, { recursive: true }));

function withFile(content, environment = {}) {
  writeFileSync(join(folder, '.env'), content);
  return loadSettings(environment, join(folder, '.env'));
}

const PLAIN = 'PORT=4000\nBROADSHEET_CHAT_MODEL=small:8b\n';

it.each([
  ['plainly', PLAIN],
  ['with Windows line ends and a BOM', `\ufeff${PLAIN.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', Buffer.from(`\ufeff${PLAIN}`, 'utf16le')],
  ['with export and quotes', 'export PORT="4000"\nexport BROADSHEET_CHAT_MODEL=\'small:8b\''],
  ['with spaces and lower case', '  port = 4000 \n\tBROADSHEET_CHAT_MODEL = "small:8b"\n'],
  ['with comments', '# mine\nPORT=4000 # free\n\n  # PORT=1\nBROADSHEET_CHAT_MODEL=small:8b\n# PORT=2'],
  ['after empty settings', `OPENAI_API_KEY=\nNO_PROXY= \n${PLAIN}`],
  ['after a line that is no setting', `my settings\n${PLAIN}`],
  ['after a line of spaces and an indented comment', `  \n  # mine\n${PLAIN}`],
])('reads a .env saved %s', (_, content) => {
  const settings = withFile(content);
  expect(settings).toMatchObject({ PORT: 4000, BROADSHEET_CHAT_MODEL: 'small:8b' });
  expect(settings.NO_PROXY).toBeUndefined();
});

it('passes over a .env that is a folder, as a Python environment is', () => {
  expect(loadSettings({}, folder).PORT).toBe(3000);
});

it('prefers the environment, where an empty setting takes its default', () => {
  const settings = withFile(PLAIN, { PORT: '5000', BROADSHEET_CHAT_MODEL: '' });
  expect([settings.PORT, settings.BROADSHEET_CHAT_MODEL]).toEqual([5000, undefined]);
});

it('reads values as people write them', () => {
  const settings = withFile('', {
    BROADSHEET_PRIVATE: 'Yes',
    BROADSHEET_DAILY_TOKENS: '1,000,000',
    BROADSHEET_CRAWL_HOSTS: 'Public, news.example',
    BROADSHEET_DATA_DIR: '~/desk',
    BROADSHEET_HOST: '0.0.0.0',
    https_proxy: 'proxy.example:3128',
  });
  expect(settings).toMatchObject({
    BROADSHEET_PRIVATE: true,
    BROADSHEET_DAILY_TOKENS: 1_000_000,
    BROADSHEET_CRAWL_HOSTS: ['public', 'news.example'],
    BROADSHEET_DATA_DIR: join(homedir(), 'desk'),
    HTTPS_PROXY: 'http://proxy.example:3128',
  });
  expect(siteUrl(settings)).toBe('http://127.0.0.1:3000');
});

it.each([
  ['PORT', 'eighty'],
  ['PORT', '70000'],
  ['BROADSHEET_PRIVATE', 'ture'],
  ['BROADSHEET_SECRET', 'hunter2'],
  ['BROADSHEET_PUBLIC_URL', 'news.example'],
  ['BROADSHEET_CRAWL_HOSTS', 'https://news.example'],
  ['OPENAI_BASE_URL', 'localhost:11434/v1'],
  ['DATABASE_URL', 'mysql://desk:hunter2@db.example/news'],
  ['HTTP_PROXY', 'not a proxy'],
  ['BROADSHEET_PUBLIC_URL', 'https://example.org/desk'],
  ['BROADSHEET_PUBLIC_URL', 'https://example.org/?desk'],
  ['BROADSHEET_PUBLIC_URL', 'https://desk:hunter2@example.org'],
  ['HTTPS_PROXY', 'http://proxy.example/proxy.pac'],
  ['OPENAI_BASE_URL', 'https://models.example/v1?version=2'],
  ['HF_ENDPOINT', 'https://mirror.example/#models'],
  ['SMTP_URL', 'smtp://desk:1234/hunter@mail.example'],
  ['SMTP_URL', 'smtp://desk:hunter#2@mail.example'],
  ['DATABASE_URL', 'postgres://desk:1234#hunter@db.example/news'],
])('refuses %s=%s in one line that does not repeat the value', (name, value) => {
  expect(() => withFile('', { [name]: value })).toThrow(
    new RegExp(`^The setting ${name} must be (?!Invalid|.*${value}).+\\.$`),
  );
});

it.each([
  ['BROADSHEET_PRIVAT', 'BROADSHEET_PRIVATE'],
  ['BROADSHEET_IS_PRIVATE', 'BROADSHEET_PRIVATE'],
  ['BRAODSHEET_PRIVATE', 'BROADSHEET_PRIVATE'],
  ['BROADSHEET_DATADIR', 'BROADSHEET_DATA_DIR'],
  ['BROADSHEET_DATABASE_URL', 'DATABASE_URL'],
  ['BROADSHEET_PORT', 'PORT'],
])('refuses the name %s wherever it is given, and offers %s', (name, nearest) => {
  const message = `There is no setting ${name}. The nearest is ${nearest}.`;
  expect(() => withFile('', { [name]: '1' })).toThrow(message);
  expect(() => withFile(`${name}=1`)).toThrow(message);
});

it('refuses a name in lower case in the environment, which would not be read', () => {
  expect(() => withFile('', { broadsheet_private: 'true' })).toThrow('The nearest is BROADSHEET_PRIVATE');
});

it.each(['BROADSHEET', 'BROADSHEET_POSTGRES'])('passes over what Kubernetes adds for the service %s', (service) => {
  const settings = withFile('POSTGRES_PASSWORD=a#b', {
    [`${service}_SERVICE_HOST`]: '127.0.0.1',
    [`${service}_SERVICE_PORT`]: '80',
    [`${service}_SERVICE_PORT_HTTP`]: '80',
    [`${service}_PORT`]: 'tcp://127.0.0.1:80',
    [`${service}_PORT_80_TCP`]: 'tcp://127.0.0.1:80',
    [`${service}_PORT_80_TCP_PROTO`]: 'tcp',
    [`${service}_PORT_80_TCP_PORT`]: '80',
    [`${service}_PORT_80_TCP_ADDR`]: '127.0.0.1',
  });
  expect(settings.PORT).toBe(3000);
});

it('lets no empty value open a desk that .env makes private', () => {
  const hides = 'An empty BROADSHEET_PRIVATE hides';
  expect(() => withFile('BROADSHEET_PRIVATE=true', { BROADSHEET_PRIVATE: '' })).toThrow(hides);
  expect(() => withFile('BROADSHEET_PRIVATE=yes', { BROADSHEET_PRIVATE: ' ' })).toThrow(hides);
  expect(() => withFile('BROADSHEET_PRIVATE=true\nBROADSHEET_PRIVATE=')).toThrow(hides);
  expect(withFile('BROADSHEET_PRIVATE=false', { BROADSHEET_PRIVATE: '' }).BROADSHEET_PRIVATE).toBe(false);
  expect(withFile('BROADSHEET_PRIVATE=true', { BROADSHEET_PRIVATE: 'false' }).BROADSHEET_PRIVATE).toBe(false);
});

it('refuses a line of .env that would be passed over or cut short', () => {
  expect(() => withFile('BROADSHEET_PRIVATE true')).toThrow('BROADSHEET_PRIVATE=VALUE');
  expect(() => withFile('OPENAI_API_KEY=hunter#2')).toThrow('OPENAI_API_KEY must be in quotes');
  expect(withFile('OPENAI_API_KEY="hunter#2" # mine').OPENAI_API_KEY).toBe('hunter#2');
  expect(withFile('OPENAI_API_KEY=hunter # see a#b').OPENAI_API_KEY).toBe('hunter');
});

it.each([
  ['BROADSHEET_OIDC_ISSUER', 'https://id.example', 'BROADSHEET_OIDC_CLIENT_ID'],
  ['BROADSHEET_OIDC_CLIENT_ID', 'desk', 'BROADSHEET_OIDC_ISSUER'],
  ['SMTP_URL', 'smtps://mail.example', 'BROADSHEET_MAIL_FROM'],
])('refuses %s alone, which would do nothing', (name, value, needed) => {
  expect(() => withFile('', { [name]: value })).toThrow(`${needed} must be given too`);
});

it('refuses single sign-on without its client secret', () => {
  const given = { BROADSHEET_OIDC_ISSUER: 'https://id.example', BROADSHEET_OIDC_CLIENT_ID: 'desk' };
  expect(() => withFile('', given)).toThrow('BROADSHEET_OIDC_CLIENT_SECRET must be given too');
});

it('takes a public address that ends in a slash', () => {
  expect(siteUrl(withFile('BROADSHEET_PUBLIC_URL=https://desk.example/'))).toBe('https://desk.example');
});
