// Records what a release stores and offers, for tests/promises to hold every later one to.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import pg from 'pg';
import prettier from 'prettier';
import { freePort, startPostgres } from '../postgres.js';
import { ROOT } from '../steps.js';
import { actionsOf } from './actions.js';
import { buildCheckout, git, requireCheckoutOf } from './checkout.js';
import { clientOf } from './client.js';
import { readCommands } from './commands.js';
import { dumpDatabase } from './dump.js';
import { fill, leaveWorkWaiting, makeAccounts, STOP_THE_CLOCK } from './fill.js';
import { readMigrations } from './migrations.js';
import { productAt } from './product.js';
import { startPublishers } from './publishers.js';
import { describeStored } from './stored.js';

async function query(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** Gives the files of the recording, by name. */
async function record(checkout, scratch, databaseUrl, publishers) {
  const env = {
    BROADSHEET_DATA_DIR: scratch,
    BROADSHEET_CRAWL_HOSTS: '127.0.0.1',
    BROADSHEET_EMBEDDING_MODEL: 'none',
    PORT: await freePort(),
  };
  await productAt(checkout, env).run(['source', 'list']);
  const embeddedPostgres = readFileSync(join(scratch, 'postgres/PG_VERSION'), 'utf8').trim();

  const product = productAt(checkout, { ...env, DATABASE_URL: databaseUrl });
  const accounts = await makeAccounts(product);
  const client = clientOf(`http://127.0.0.1:${env.PORT}`, accounts);
  const sql = (text) => query(databaseUrl, text);
  const desk = { run: product.run, client, act: actionsOf(checkout, client), sql, publishers };

  const made = await product.whileServing({}, () => fill(desk));
  const settings = { BROADSHEET_CHAT_MODEL: 'invented-model', OPENAI_BASE_URL: publishers.url };
  await product.whileServing({ flags: ['--no-workers'], settings }, () => leaveWorkWaiting(desk, made));
  await sql(STOP_THE_CLOCK);
  await product.run(['backup', join(scratch, 'backup.gz')]);
  const dump = dumpDatabase(databaseUrl);

  return product.whileServing({}, async () => {
    await client.settle();
    return {
      'backup.gz': readFileSync(join(scratch, 'backup.gz')),
      'database.sql.gz': gzipSync(dump, { level: 9 }),
      'stored.json': {
        embeddedPostgres,
        migrations: readMigrations(checkout),
        accounts,
        ...(await describeStored(desk, made)),
      },
      'interface.json.gz': gzipSync(
        JSON.stringify({
          openApi: await client.api('GET', '/openapi.json'),
          commands: await readCommands(product.run),
        }),
      ),
    };
  });
}

async function save(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    const filepath = join(folder, name);
    const style = { ...(await prettier.resolveConfig(filepath)), filepath };
    writeFileSync(filepath, Buffer.isBuffer(content) ? content : await prettier.format(JSON.stringify(content), style));
  }
}

const [given, built] = process.argv.slice(2);
if (!given) {
  console.error('Usage: POSTGRES_BIN=FOLDER node scripts/record-release/record.js COMMIT [BUILT_CHECKOUT]');
  process.exit(1);
}
const commit = git(['rev-parse', '--short=7', `${given}^{commit}`]);
const postgres = await startPostgres();
const publishers = await startPublishers();
const scratch = mkdtempSync(join(tmpdir(), 'broadsheet-record-'));
try {
  const checkout = built ? resolve(built) : buildCheckout(commit, join(scratch, 'checkout'));
  requireCheckoutOf(commit, checkout);
  const folder = join('tests/promises/releases', commit);
  await save(join(ROOT, folder), await record(checkout, scratch, postgres.url, publishers));
  console.log(`Recorded ${folder}.`);
} finally {
  publishers.close();
  postgres.close();
  rmSync(scratch, { recursive: true, force: true });
}
