// The thread that runs embedded Postgres, which blocks whichever thread it is on.
import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { openPglite } from '@/lib/db/embedded/open-pglite';
import { createSessionFront } from '@/lib/db/embedded/session-front';

const { folder, socketPath } = workerData as { folder: string; socketPath: string };
const pglite = await openPglite(folder);
const front = createSessionFront(pglite);
await once(front.listen(socketPath), 'listening');

parentPort?.postMessage('ready');
parentPort?.once('message', async () => {
  front.close();
  await pglite.close();
  process.exit(0);
});
