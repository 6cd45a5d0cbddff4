import { findBrowser } from './find-browser.js';
import { buildCommand, buildSite, install, tool } from './steps.js';

install();
buildCommand();
buildSite();
tool('vitest', ['run']);

const browser = await findBrowser();
if (browser) tool('playwright', ['test'], { env: { CHROMIUM: browser } });
else {
  console.error(`
  !! THE BROWSER TESTS WERE SKIPPED: no Chromium was found, and none could be downloaded.
  !! Install one (such as "apt install chromium"), or set CHROMIUM to its path.
`);
  if (process.env.REQUIRE_ALL_TESTS) process.exit(1);
}
