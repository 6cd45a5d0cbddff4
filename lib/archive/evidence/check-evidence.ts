// It needs no store and no network.
import { unzipSync } from 'fflate';
import { BroadsheetError, isBroadsheetError } from '@/lib/core/errors';
import { sha256 } from '@/lib/core/ids';
import { type Checkpoint, isSignedBy, parseCheckpoint, type Verifier } from '../log/checkpoint';
import { parseLeaf, saltedHash } from '../log/leaf';
import { isIncluded } from '../log/merkle';
import { CHECKPOINT_FILE, INSTRUCTIONS_FILE, type Proofs, PROOFS_FILE, proofsSchema } from './format';

/** Packed or unpacked. It is well over two of the largest originals. */
export const MAX_EVIDENCE_BYTES = 512 * 2 ** 20;

/** What the checker had before they got the file. */
export interface Trusted {
  key?: Verifier;
  checkpoint?: Checkpoint;
}

export interface ProvedSighting {
  file: string;
  archiveUid: string;
  address: string;
  seenAt: string;
  /** Null if it was logged when it was seen. */
  loggedLaterAt: string | null;
}

export interface CheckedEvidence {
  origin: string;
  size: number;
  sightings: ProvedSighting[];
}

const notProved = (why: string): BroadsheetError => new BroadsheetError('invalid_input', `Not proved. ${why}`);

function unpack(zip: Uint8Array): { files: Map<string, Uint8Array>; proofs: Proofs; checkpoint: Checkpoint } {
  const names = new Set<string>();
  let bytes = 0;
  try {
    const unzipped = unzipSync(zip, {
      filter({ name, size, originalSize }) {
        // Another program might show the copy that was not checked.
        if (names.has(name)) throw notProved(`It holds ${name} twice.`);
        names.add(name);
        bytes += Math.max(size, originalSize);
        if (bytes > MAX_EVIDENCE_BYTES) throw notProved('It unpacks to more than any evidence does.');
        return true;
      },
    });
    const files = new Map(Object.entries(unzipped));
    const textOf = (name: string): string => new TextDecoder().decode(files.get(name));
    const proofs = proofsSchema.parse(JSON.parse(textOf(PROOFS_FILE)));
    return { files, proofs, checkpoint: parseCheckpoint(textOf(CHECKPOINT_FILE)) };
  } catch (error) {
    throw isBroadsheetError(error) ? error : notProved("The file is damaged, or is not a Broadsheet desk's evidence.");
  }
}

function requireTrusted(given: Checkpoint, { key, checkpoint: kept }: Trusted): void {
  if (key && !isSignedBy(given, key)) throw notProved('Your key did not sign its checkpoint.');
  if (!kept) return;
  if (given.origin !== kept.origin) throw notProved('It is from another log than your checkpoint.');
  if (given.size !== kept.size)
    throw notProved(
      `It was made for a checkpoint of size ${given.size}, and yours has size ${kept.size}. Ask the desk for evidence for size ${kept.size}, or check it with --key alone.`,
    );
  if (!given.root.equals(kept.root))
    throw notProved(
      'Its log is not the one of your checkpoint. The archive was rewritten, or restored from an older backup.',
    );
}

function checkSighting(
  { file, address, salt, leaf, index, path }: Proofs['sightings'][number],
  content: Uint8Array | undefined,
  checkpoint: Checkpoint,
): ProvedSighting {
  const hashes = path.map((hash) => Buffer.from(hash, 'base64'));
  if (!isIncluded(checkpoint, leaf, index, hashes)) throw notProved(`The leaf of ${file} is not in the log.`);
  const logged = parseLeaf(leaf);
  if (logged?.kind !== 'sighting' || !logged.seen) throw notProved(`The leaf of ${file} is not that of a sighting.`);
  if (!content || sha256(content) !== logged.original) throw notProved(`${file} is not what was logged.`);
  if (saltedHash(salt, address) !== logged.address) throw notProved(`The address of ${file} is not what was logged.`);
  const loggedLaterAt = logged['logged-later'] ?? null;
  return { file, archiveUid: logged.original, address, seenAt: logged.seen, loggedLaterAt };
}

/** Gives what the evidence proves, or throws the reason why it does not. */
export function checkEvidence(zip: Uint8Array, trusted: Trusted): CheckedEvidence {
  if (!trusted.key && !trusted.checkpoint)
    throw notProved(
      'A file that only agrees with itself proves nothing. Give --key or --checkpoint, from a source that you already trust.',
    );
  const { files, proofs, checkpoint } = unpack(zip);
  requireTrusted(checkpoint, trusted);
  const sightings = proofs.sightings.map((sighting) => checkSighting(sighting, files.get(sighting.file), checkpoint));
  const expected = [PROOFS_FILE, CHECKPOINT_FILE, INSTRUCTIONS_FILE, ...sightings.map(({ file }) => file)];
  const stray = [...files.keys()].find((name) => !expected.includes(name));
  if (stray !== undefined) throw notProved(`It also holds ${stray}, which has no proof.`);
  return { origin: checkpoint.origin, size: checkpoint.size, sightings };
}
