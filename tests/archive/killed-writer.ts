// A process that writes one batch of the log, and is killed just before it commits the second.
import { writeLog } from '@/lib/archive/log/write-log';
import { loadSettings } from '@/lib/core/settings';
import { createRuntime } from '@/lib/runtime/create-runtime';

const runtime = await createRuntime(loadSettings(process.env, ''), 'server');
let batches = 0;
const transaction = (work) =>
  runtime.transaction(async (tx) => {
    const result = await work(tx);
    batches += 1;
    if (batches === 2) process.kill(process.pid, 'SIGKILL');
    return result;
  });
await writeLog({ ...runtime, transaction });
process.exit(0);
