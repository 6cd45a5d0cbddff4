#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import { isBroadsheetError } from '@/lib/core/errors';
import { isOutage } from '@/lib/db/outage';
import { forTerminal } from '@/lib/text/strings';
import PACKAGE from '../package.json';
import { archiveCommand } from './commands/archive';
import { askCommand } from './commands/ask';
import { backupCommand } from './commands/backup';
import { checkCommand } from './commands/check';
import { crawlCommand } from './commands/crawl';
import { headlinesCommand } from './commands/headlines';
import { importCommand } from './commands/import';
import { mcpCommand } from './commands/mcp';
import { reindexCommand } from './commands/reindex';
import { restoreCommand } from './commands/restore';
import { searchCommand } from './commands/search';
import { serveCommand } from './commands/serve';
import { sourceCommand } from './commands/source';
import { tokenCommand } from './commands/token';
import { userCommand } from './commands/user';
import { workerCommand } from './commands/worker';

// Broadsheet calls nobody that its operator did not choose.
Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1' });
Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });

// By default a heap may grow fourfold between collections, which costs hundreds of megabytes over a long import.
setFlagsFromString('--heap-growing-percent=50');

const program = new Command('broadsheet')
  .description('A self-hosted news desk for people who must keep up with AI.')
  .version(PACKAGE.version);
const commands = [
  serveCommand,
  userCommand,
  tokenCommand,
  sourceCommand,
  crawlCommand,
  importCommand,
  headlinesCommand,
  searchCommand,
  askCommand,
  checkCommand,
  mcpCommand,
  archiveCommand,
  reindexCommand,
  backupCommand,
  restoreCommand,
  workerCommand,
];
for (const command of commands) program.addCommand(command());

try {
  await program.parseAsync();
} catch (error) {
  if (isBroadsheetError(error)) console.error(forTerminal(error.message));
  else if (isOutage(error)) console.error('The server or its database stopped before this was done. Run it again.');
  else console.error(error);
  process.exitCode = 1;
}
// Next leaves timers running, so the process would not end by itself.
process.stdout.write('', () => process.exit());
