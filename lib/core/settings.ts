import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parse } from 'dotenv';
import envPaths from 'env-paths';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { decode } from '@/lib/text/decode';
import { BroadsheetError } from './errors';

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
const proxy = z
  .string()
  .transform((address) => (address.includes('://') ? address : `http://${address}`))
  .pipe(webAddress)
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
  BROADSHEET_PUBLIC_URL: webAddress.transform((url) => new URL(url).origin).optional(),
  BROADSHEET_TRUSTED_PROXIES: list
    .refine(
      (all) => all.every((one) => ipaddr.isValid(one) || ipaddr.isValidCIDR(one)),
      'addresses or CIDR ranges, with commas between',
    )
    .default([]),
  BROADSHEET_PRIVATE: yesOrNo.default(false),
  BROADSHEET_SECRET: z.string().min(32, 'at least 32 characters long').optional(),
  BROADSHEET_SECURITY_CONTACT: z.union([z.email(), webAddress], 'an email or web address').optional(),
  BROADSHEET_OIDC_ISSUER: webAddress.optional(),
  BROADSHEET_OIDC_CLIENT_ID: text,
  BROADSHEET_OIDC_CLIENT_SECRET: text,
  SMTP_URL: z.url({ protocol: /^smtps?$/, error: 'an address that starts with smtp:// or smtps://' }).optional(),
  BROADSHEET_MAIL_FROM: z
    .string()
    .regex(/^.*\S@\S.*$/, 'an email address')
    .optional(),
  BROADSHEET_DATA_DIR: folder.default(folders.data),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//i, 'an address that starts with postgres://')
    .optional(),
  BROADSHEET_CRAWL_HOSTS: list
    .refine((hosts) => hosts.every(isHost), '"public", host names or addresses, with no scheme or port')
    .default(['public']),
  HTTP_PROXY: proxy,
  HTTPS_PROXY: proxy,
  NO_PROXY: text,
  BROADSHEET_PROXY_RESOLVES: yesOrNo.default(false),
  BROADSHEET_CHAT_MODEL: text,
  OPENAI_BASE_URL: webAddress.default('https://api.openai.com/v1'),
  OPENAI_API_KEY: text,
  BROADSHEET_MODEL_TEMPERATURE: z
    .string()
    .regex(/^[012](?:\.\d+)?$/, 'a number from 0 to 2')
    .transform(Number)
    .optional(),
  BROADSHEET_MODEL_TIMEOUT: wholeNumber(1, 1800).default(120),
  BROADSHEET_DAILY_TOKENS: wholeNumber(0, 2_000_000_000).default(2_000_000),
  BROADSHEET_VISITOR_ANSWERS: oneOf('written', 'quoted').default('written'),
  BROADSHEET_EMBEDDING_MODEL: z.string().default('Xenova/all-MiniLM-L6-v2'),
  BROADSHEET_ENTAILMENT_MODEL: text,
  BROADSHEET_RERANKING_MODEL: text,
  BROADSHEET_READING_MODEL: text,
  BROADSHEET_MODEL_CACHE: folder.default(join(folders.cache, 'models')),
  HF_ENDPOINT: webAddress.default('https://huggingface.co'),
  BROADSHEET_LOG_LEVEL: oneOf('debug', 'info', 'warn', 'error', 'silent').default('info'),
});

export type Settings = z.infer<typeof settingsSchema>;

type Environment = Record<string, string | undefined>;

function readEnvFile(path: string): Environment {
  // A Python environment is often a folder of this name.
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? parse(decode(readFileSync(path))) : {};
}

/** Reads the environment, then `.env`. A setting that is present but empty takes its default. */
export function loadSettings(environment: Environment = process.env, envFile = '.env'): Settings {
  const fromFile = Object.entries(readEnvFile(envFile)).map(([name, value]) => [name.trim().toUpperCase(), value]);
  const { http_proxy: HTTP_PROXY, https_proxy: HTTPS_PROXY, no_proxy: NO_PROXY } = environment;
  const layers = [fromFile, Object.entries({ HTTP_PROXY, HTTPS_PROXY, NO_PROXY }), Object.entries(environment)];
  const given = layers.flat().filter(([, value]) => value !== undefined);
  const result = settingsSchema.safeParse(
    Object.fromEntries(given.map(([name, value]) => [name, value?.trim() || undefined])),
  );
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new BroadsheetError('bad_setting', `The setting ${String(issue?.path[0])} must be ${issue?.message}.`);
}

/** Where the server listens, as a browser on the same machine would reach it. */
export function localUrl({ BROADSHEET_HOST: host, PORT }: Settings): string {
  const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${PORT}`;
}

export function siteUrl(settings: Settings): string {
  return settings.BROADSHEET_PUBLIC_URL ?? localUrl(settings);
}
