import { createWriteStream, existsSync, mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { EnvHttpProxyAgent, fetch } from 'undici';

export interface ModelLocation {
  /** A Hugging Face name, or a folder. */
  model: string;
  cache: string;
  hub: string;
  proxy: { httpProxy?: string; httpsProxy?: string; noProxy?: string };
}

const DOWNLOAD_TIMEOUT_MS = 15 * 60_000;

async function download({ model, hub, proxy }: ModelLocation, name: string, path: string): Promise<boolean> {
  const url = `${hub.replace(/\/$/, '')}/${model}/resolve/main/${name}`;
  const reply = await fetch(url, {
    dispatcher: new EnvHttpProxyAgent(proxy),
    signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS),
  }).catch(() => {
    throw new Error(
      `${new URL(hub).host} could not be reached. To work offline, set BROADSHEET_EMBEDDING_MODEL to a folder that holds the model.`,
    );
  });
  if (reply.status === 404) return false;
  if (!reply.ok || !reply.body)
    throw new Error(`${new URL(hub).host} answered ${reply.status}. Check the name in BROADSHEET_EMBEDDING_MODEL.`);
  mkdirSync(dirname(path), { recursive: true });
  // Moved into place whole, so that a download cut short is never taken for the file.
  const draft = `${path}.${process.pid}.part`;
  await pipeline(reply.body, createWriteStream(draft));
  renameSync(draft, path);
  return true;
}

/** The path of the first of `names` that the model has, downloaded once if the model is not a folder. */
export async function modelFile(location: ModelLocation, ...names: string[]): Promise<string> {
  const isFolder = existsSync(location.model) || !/^\w[\w.-]*\/\w[\w.-]*$/.test(location.model);
  const pathOf = (name: string): string =>
    isFolder ? join(location.model, name) : join(location.cache, location.model, name);
  const present = names.map(pathOf).find((path) => existsSync(path));
  if (present) return present;
  for (const name of isFolder ? [] : names) if (await download(location, name, pathOf(name))) return pathOf(name);
  throw new Error(`${location.model} has no ${names.join(' or ')}.`);
}
