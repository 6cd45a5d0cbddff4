// Makes an empty embedded store. That takes half a gigabyte, which only the end of its thread gives back.
import { workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';

await (await PGlite.create(workerData as string)).close();
process.exit(0);
