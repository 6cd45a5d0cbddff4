// Runs the measurements of bench/ that are named, or all of them. Any path is data for them to read.
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { buildCommand, buildSite, buildTemplateStore, ROOT, run } from './steps.js';

const ALL = [
  'release',
  'import',
  'embedded',
  'postgres',
  'crawl',
  'peer',
  'busy',
  'installed',
  'grounding',
  'quality',
  'endpoint',
  'cost',
  'log',
];
const given = process.argv.slice(2);
const files = given.filter((word) => /[./]/.test(word)).map((file) => resolve(process.env.INIT_CWD ?? '', file));
const named = given.filter((word) => !/[./]/.test(word));
const wanted = named.length > 0 ? named : ALL;
if (wanted.some((name) => !ALL.includes(name))) throw new Error(`Choose from ${ALL.join(', ')}.`);

buildCommand();
buildSite();
buildTemplateStore();
const entryPoints = wanted.map((name) => `bench/${name}.ts`);
await build({
  absWorkingDir: ROOT,
  entryPoints,
  outdir: '.bench',
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});

for (const name of wanted) {
  console.log(`\n## ${name}`);
  if (name === 'peer' && !process.env.BENCH_PEER)
    console.log("Skipped: set BENCH_PEER to the folder where Debian's tt-rss is unpacked.");
  else if (['postgres', 'peer'].includes(name) && !process.env.POSTGRES_BIN)
    console.log('Skipped: set POSTGRES_BIN to the bin folder of a Postgres with pgvector.');
  else run(process.execPath, [`.bench/${name}.js`, ...files]);
}
