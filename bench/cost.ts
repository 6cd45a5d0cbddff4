// What a request may cost, on real articles with a whole catalogue approved: `npm run bench -- cost FOLDER`.
import { startServer } from '@/tests/support/server';
import { newClient } from './cost/client';
import { measureCrowd } from './cost/crowd';
import { approveCatalogue, countArticles, fillDesk } from './cost/real-desk';
import { measurePhonePage, measureRoutes } from './cost/routes';
import { measureSearches } from './cost/searches';
import { report, seconds } from './support/measure';

const TABLE = '/capabilities';

async function measureCosts(folder: string): Promise<void> {
  const server = await startServer({ BROADSHEET_TRUSTED_PROXIES: '127.0.0.1' });
  try {
    await fillDesk(server, folder);
    const client = await newClient(server);
    report('articles', await countArticles(server));
    await client.visitor(TABLE);
    let slowest = 0;
    const openTable = async (): Promise<void> => void (slowest = Math.max(slowest, await client.visitor(TABLE)));
    report('values approved', await approveCatalogue(server, openTable));
    report('the table, right after a batch, at worst', seconds(slowest));
    await server.settle();

    const searches = await measureSearches(client);
    const routes = await measureRoutes(server, client);
    await measurePhonePage(server);
    await measureCrowd(client, [searches, ...routes]);
  } finally {
    await server.close();
  }
}

const folder = process.argv[2];
if (folder) await measureCosts(folder);
else console.log('Skipped: name a folder of data. docs/performance.md says what it holds.');
