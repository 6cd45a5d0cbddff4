// A process that holds the store as a server does, erases a source, and is killed at the step that it is given.
import { existsSync, readdirSync } from 'node:fs';
import { loadSettings } from '@/lib/core/settings';
import { createRuntime } from '@/lib/runtime/create-runtime';
import { backUpDaily } from '@/lib/upkeep/backup/daily-backup';
import { backupFolder } from '@/lib/upkeep/backup/daily-files';
import { DERIVATIONS } from '@/lib/upkeep/derivations';
import { ERASERS } from '@/lib/upkeep/erase';

const [fatalStep, sourceId, userId] = process.argv.slice(2);
const runtime = await createRuntime(loadSettings(process.env, ''), 'server');

function reach(step) {
  if (step === fatalStep) process.kill(process.pid, 'SIGKILL');
}

const steps = [
  { before: 'start', after: 'ordered' },
  { before: 'noted', after: 'erased' },
];
async function transaction(work, timeout) {
  const { before, after } = steps.shift();
  reach(before);
  const result = await runtime.transaction(work, timeout);
  reach(after);
  return result;
}
DERIVATIONS.push({ tables: [], forget: async () => reach('half erased'), rebuild: async () => {} });
await ERASERS.source({ ...runtime, transaction }, sourceId, { userId, reason: 'Asked for.' });

const folder = backupFolder(runtime.settings);
setInterval(() => {
  if (existsSync(folder) && readdirSync(folder).some((name) => name.endsWith('.part'))) reach('rewriting a backup');
}, 1);
await backUpDaily(runtime);
process.exit(0);
