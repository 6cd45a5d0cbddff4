import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ROOT } from './steps.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const ON_MAC = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

/** The path of a Chromium: one that is installed, or else Playwright's own, downloaded if need be. */
export async function findBrowser() {
  const { chromium } = await import('@playwright/test');
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const find = () => [process.env.CHROMIUM ?? '', ...onPath, ON_MAC, chromium.executablePath()].find(existsSync);
  if (find()) return find();
  console.error('Downloading Chromium …');
  spawnSync(join(ROOT, 'node_modules/.bin/playwright'), ['install', '--no-shell', 'chromium'], { timeout: 600_000 });
  return find();
}
