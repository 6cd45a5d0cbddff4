import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { type EnvFile, readEnvFile } from './env-file';
import { BroadsheetError } from './errors';
import { refuseUnknownNames } from './setting-names';

const folders = envPaths('broadsheet', { suffix: '' });

const text = z.string().optional();
const list = z.string().transform((value) =>
  value
    .toLowerCase()
    .split(/[\s,;]+/)
    .filter(Boolean),
);
const folder = z.string().transform((path) => resolve(path.replace(/^~(?=\/|$)/, homedir())));
const webAddress = z.url({ protocol: /^https?$/, error: 'an address that starts with http:// or https://' });
type AddressPart = 'username' | 'password' | 'pathname' | 'search' | 'hash';

/** For the parts of an address that its user would drop. One that is no address at all has been refused already. */
function lacks(...parts: AddressPart[]): (address: string) => boolean {
  return (address) => {
    const url = URL.parse(address);
    return parts.every((part) => !url || url[part] === '' || url[part] === '/');
  };
}

const siteAddress = webAddress
  .refine(
    lacks('username', 'password', 'pathname', 'search', 'hash'),
    'only a scheme, a host and a port, since the site cannot be served under a path',
  )
  .transform((url) => new URL(url).origin);
/** Paths are added to its end. */
const baseAddress = webAddress.refine(lacks('search', 'hash'), 'an address with no ? or # in it');
const ENDS_AT_PORT = 'an address with no path. In a password, write / as %2F, ? as %3F and # as %23';
const proxy = z
  .string()
  .transform((address) => (address.includes('://') ? address : `http://${address}`))
  .pipe(webAddress.refine(lacks('pathname', 'search', 'hash'), ENDS_AT_PORT))
  .optional();
const yesOrNo = z.stringbool({ error: 'true or false' });
const oneOf = <const T extends readonly [string, ...string[]]>(...choices: T) =>
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(choices, { error: `one of ${choices.join(', ')}` }));
const wholeNumber = (least: number, most: number) => {
  const error = `a whole number from ${least} to ${most}`;
  const digits = z.string().transform((value) => Number(value.replace(/[,_](?=\d{3})/g, '')));
  return digits.pipe(z.int({ error }).min(least, { error }).max(most, { error }));
};
const isHost = (host: string): boolean =>
  ipaddr.isValid(host.replace(/^\[|\]$/g, '')) || /^[\p{L}\p{N}._-]+$/u.test(host);

/** Every setting. docs/settings.md describes each, and a test holds the two together. */
export const settingsSchema = z.object({
  PORT: wholeNumber(1, 65_535).default(3000),
  BROADSHEET_HOST: z.string().default('127.0.0.1'),
  BROADSHEET_PUBLIC_URL: siteAddress.optional(),
  BROADSHEET_TRUSTED_PROXIES: list
    .refine(
      (all) => all.every((one) => ipaddr.isValid(one) || ipaddr.isValidCIDR(one)),
      'addresses or CIDR ranges, with commas between',
    )
    .default([]),
  BROADSHEET_PRIVATE: yesOrNo.default(false),
  BROADSHEET_SECRET: z.string().min(32, 'at least 32 characters long').optional(),
  BROADSHEET_SECURITY_CONTACT: z.union([z.email(), webAddress], 'an email or web address').optional(),
  BROADSHEET_OIDC_ISSUER: baseAddress.optional(),
  BROADSHEET_OIDC_CLIENT_ID: text,
  BROADSHEET_OIDC_CLIENT_SECRET: text,
  SMTP_URL: z
    .string()
    .regex(/^smtps?:\/\//i, { error: 'an address that starts with smtp:// or smtps://', abort: true })
    .refine((address) => URL.canParse(address) && !address.includes('#'), { error: ENDS_AT_PORT, abort: true })
    .refine(lacks('pathname'), ENDS_AT_PORT)
    .optional(),
  BROADSHEET_MAIL_FROM: z
    .string()
    .regex(/^.*\S@\S.*$/, 'an email address')
    .optional(),
  BROADSHEET_DATA_DIR: folder.default(folders.data),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//i, 'an address that starts with postgres://')
    .regex(/^[^#]*$/, 'an address with no # in it. In a password, write it as %23')
    .optional(),
  BROADSHEET_CRAWL_HOSTS: list
    .refine((hosts) => hosts.every(isHost), '"public", host names or addresses, with no scheme or port')
    .default(['public']),
  HTTP_PROXY: proxy,
  HTTPS_PROXY: proxy,
  NO_PROXY: text,
  BROADSHEET_PROXY_RESOLVES: yesOrNo.default(false),
  BROADSHEET_CHAT_MODEL: text,
  OPENAI_BASE_URL: baseAddress.default('https://api.openai.com/v1'),
  OPENAI_API_KEY: text,
  BROADSHEET_MODEL_TEMPERATURE: z
    .string()
    .regex(/^[012](?:\.\d+)?$/, 'a number from 0 to 2')
    .transform(Number)
    .optional(),
  BROADSHEET_REASONING_EFFORT: z.enum(['none', 'minimal', 'low', 'medium', 'high']).optional(),
  BROADSHEET_MODEL_TIMEOUT: wholeNumber(1, 1800).default(120),
  BROADSHEET_PROMPT_CHARACTERS: wholeNumber(6000, 48_000).default(23_000),
  BROADSHEET_DAILY_TOKENS: wholeNumber(0, 2_000_000_000).default(2_000_000),
  BROADSHEET_VISITOR_ANSWERS: oneOf('written', 'quoted').default('written'),
  BROADSHEET_EMBEDDING_MODEL: z.string().default('Xenova/all-MiniLM-L6-v2'),
  BROADSHEET_ENTAILMENT_MODEL: text,
  BROADSHEET_LARGE_ENTAILMENT_MODEL: text,
  BROADSHEET_RERANKING_MODEL: text,
  BROADSHEET_READING_MODEL: text,
  BROADSHEET_MODEL_CACHE: folder.default(join(folders.cache, 'models')),
  HF_ENDPOINT: baseAddress.default('https://huggingface.co'),
  BROADSHEET_LOG_LEVEL: oneOf('debug', 'info', 'warn', 'error', 'silent').default('info'),
});

export type Settings = z.infer<typeof settingsSchema>;

type Environment = Record<string, string | undefined>;

const SETTING_NAMES = Object.keys(settingsSchema.shape);

/** Each of these would be ignored without the other. */
const NEEDS: [keyof Settings, keyof Settings][] = [
  ['BROADSHEET_OIDC_ISSUER', 'BROADSHEET_OIDC_CLIENT_ID'],
  ['BROADSHEET_OIDC_CLIENT_ID', 'BROADSHEET_OIDC_ISSUER'],
  ['BROADSHEET_OIDC_CLIENT_SECRET', 'BROADSHEET_OIDC_ISSUER'],
  ['BROADSHEET_OIDC_CLIENT_ID', 'BROADSHEET_OIDC_CLIENT_SECRET'],
  ['SMTP_URL', 'BROADSHEET_MAIL_FROM'],
];

function refuseIncomplete(settings: Settings): void {
  for (const [name, needed] of NEEDS) {
    if (settings[name] && !settings[needed])
      throw new BroadsheetError('bad_setting', `The setting ${needed} must be given too, or ${name} does nothing.`);
  }
}

/** Templates and container files leave empty variables behind, and the default of this one opens the desk. */
function refuseHiddenPrivacy(given: Environment, file: EnvFile): void {
  if (given.BROADSHEET_PRIVATE?.trim()) return;
  const hidden = file.lines.findLast(({ name, value }) => name === 'BROADSHEET_PRIVATE' && value.trim());
  if (!hidden || yesOrNo.safeParse(hidden.value.trim()).data === false) return;
  throw new BroadsheetError(
    'bad_setting',
    'An empty BROADSHEET_PRIVATE hides the value in .env, and would open the desk. Remove it, or set it to true or false.',
  );
}

function parseSettings(given: Environment): Settings {
  const trimmed = Object.entries(given).map(([name, value]) => [name, value?.trim() || undefined]);
  const result = settingsSchema.safeParse(Object.fromEntries(trimmed));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new BroadsheetError('bad_setting', `The setting ${String(issue?.path[0])} must be ${issue?.message}.`);
}

/** Reads the environment, then `.env`. A setting that is present but empty takes its default. */
export function loadSettings(environment: Environment = process.env, envFile = '.env'): Settings {
  const file = readEnvFile(envFile, SETTING_NAMES);
  const { http_proxy: HTTP_PROXY, https_proxy: HTTPS_PROXY, no_proxy: NO_PROXY } = environment;
  const layers: Environment[] = [file.values, { HTTP_PROXY, HTTPS_PROXY, NO_PROXY }, environment];
  const entries = layers.flatMap((layer) => Object.entries(layer));
  const given = Object.fromEntries(entries.filter(([, value]) => value !== undefined));

  refuseUnknownNames(given, SETTING_NAMES);
  refuseHiddenPrivacy(given, file);
  const settings = parseSettings(given);
  refuseIncomplete(settings);
  return settings;
}

/** Where the server listens, as a browser on the same machine would reach it. */
export function localUrl({ BROADSHEET_HOST: host, PORT }: Settings): string {
  const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${PORT}`;
}

export function siteUrl(settings: Settings): string {
  return settings.BROADSHEET_PUBLIC_URL ?? localUrl(settings);
}
