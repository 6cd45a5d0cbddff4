import { readFileSync, statSync } from 'node:fs';
import { Command } from 'commander';
import { type CheckedEvidence, checkEvidence, MAX_EVIDENCE_BYTES } from '@/lib/archive/evidence/check-evidence';
import { type Checkpoint, parseCheckpoint, parseVerifier } from '@/lib/archive/log/checkpoint';
import { verifyArchive } from '@/lib/archive/verify-archive';
import { BroadsheetError } from '@/lib/core/errors';
import type { Runtime } from '@/lib/runtime/runtime';
import { plural } from '@/lib/text/strings';
import { JSON_OPTION, printResult, showProgress, withRuntime, type Output } from '../terminal';
import { archiveExportCommand } from './archive-export';

/** Room for the 16 long signatures that a signed note may have. */
const MAX_CHECKPOINT_BYTES = 2 ** 17;

function readUpTo(path: string, limit: number, what: string): Buffer {
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file || file.isDirectory()) throw new BroadsheetError('not_found', `There is no file at ${path}.`);
  if (file.size > limit) throw new BroadsheetError('too_large', `${path} is too large to be ${what}.`);
  return readFileSync(path);
}

const readCheckpoint = (path?: string): Checkpoint | undefined =>
  path === undefined ? undefined : parseCheckpoint(readUpTo(path, MAX_CHECKPOINT_BYTES, 'a checkpoint').toString());

function describeEvidence({ origin, sightings }: CheckedEvidence, isByCheckpoint: boolean): string[] {
  return [
    ...sightings.map(
      ({ file, address, seenAt, loggedLaterAt }) =>
        `${file}: seen at ${address} on ${seenAt}${loggedLaterAt ? `, and logged only on ${loggedLaterAt}` : ''}.`,
    ),
    isByCheckpoint
      ? `Proved: ${origin} recorded this before it handed out your checkpoint.`
      : `Proved: ${origin} has signed for this. Only a checkpoint that was kept can show since when.`,
    'It does not show that the publisher served it.',
  ];
}

function checkFile(path: string, options: Output & { key?: string; checkpoint?: string }): void {
  const key = options.key === undefined ? undefined : parseVerifier(options.key);
  const checkpoint = readCheckpoint(options.checkpoint);
  const checked = checkEvidence(readUpTo(path, MAX_EVIDENCE_BYTES, 'evidence'), { key, checkpoint });
  printResult(options, checked, () => describeEvidence(checked, Boolean(checkpoint)));
}

export function archiveCommand(): Command {
  const archive = new Command('archive').description('look after the originals');
  archive
    .command('verify')
    .description('rehash every original, and check the triggers, the links and the log')
    .option('--checkpoint <file>', 'also check that the archive extends this checkpoint')
    .option(...JSON_OPTION)
    .action((options: Output & { checkpoint?: string }) => {
      const checkpoint = readCheckpoint(options.checkpoint);
      return withRuntime((runtime) => reportVerification(runtime, options, checkpoint));
    });
  archive
    .command('check')
    .description('check downloaded evidence, with no store, against a key or a checkpoint that you trust')
    .argument('<file>')
    .option('--key <key>', "the desk's public key, as NAME+ID+KEY")
    .option('--checkpoint <file>', 'a checkpoint that was kept, of the size that the evidence was made for')
    .option(...JSON_OPTION)
    .action(checkFile);
  archive.addCommand(archiveExportCommand());
  return archive;
}

export async function reportVerification(
  { db }: Runtime,
  options: Output = {},
  checkpoint?: Checkpoint,
): Promise<void> {
  const onProgress = (count: number): void => showProgress(`Rehashed ${plural(count, 'original')}`);
  const result = await verifyArchive(db, { checkpoint, onProgress });
  const intact = checkpoint ? 'the archive is intact, and extends that checkpoint' : 'the archive is intact';
  showProgress('');
  printResult(options, result, ({ originals, erased, faults }) => [
    ...faults,
    `${plural(originals, 'original')} rehashed, ${erased} erased: ${faults.length > 0 ? plural(faults.length, 'fault') : intact}.`,
  ]);
  if (result.faults.length > 0) process.exitCode = 1;
}
