// Makes an empty embedded store. That takes half a gigabyte, which only the end of a process gives back in full.
import { isMainThread, Worker, workerData } from 'node:worker_threads';

if (isMainThread) {
  // Postgres blocks its thread, and this one must be free to end with its parent, before a next start makes the same folder.
  process.on('disconnect', () => process.exit(1));
  new Worker(new URL(import.meta.url), { workerData: process.argv[2] }).on('exit', (code) => process.exit(code));
} else {
  const { PGlite } = await import('@electric-sql/pglite');
  await (await PGlite.create(workerData as string)).close();
  process.exit(0);
}
