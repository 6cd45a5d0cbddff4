// Evidence is a ZIP file: the originals, and the three files that are named here.
import { z } from 'zod';

export const PROOFS_FILE = 'proofs.json';
export const CHECKPOINT_FILE = 'checkpoint.txt';
export const INSTRUCTIONS_FILE = 'README.txt';

export const EVIDENCE_FORMAT = 'broadsheet-evidence v1';

export const proofsSchema = z.object({
  format: z.literal(EVIDENCE_FORMAT),
  /** For finding the right key. A check never trusts it. */
  key: z.string(),
  sightings: z
    .array(
      z.object({
        file: z.string(),
        address: z.string(),
        // Of a fixed length, so that no part of the address can pass for salt.
        salt: z.string().regex(/^[\da-f]{64}$/),
        leaf: z.string(),
        index: z.int().min(0),
        path: z.array(z.base64().length(44)),
      }),
    )
    .min(1),
});
export type Proofs = z.infer<typeof proofsSchema>;

export const INSTRUCTIONS = `This is evidence from the archive of a Broadsheet desk.

It shows that the desk recorded these bytes, with this address and time, before it handed out
the checkpoint, and has changed none of that since. It does not show that the publisher served
them, and the time is the desk's own word.

A file that only agrees with itself proves nothing. You need the desk's key, or one of its
checkpoints, from a source that you already trust. Then run one of these:

  broadsheet archive check THIS.zip --checkpoint KEPT.txt
  broadsheet archive check THIS.zip --key NAME+ID+KEY

The first needs evidence that was made for your checkpoint's size, which is its second line.
The second shows only that the desk signed this, and not when.

To check it with other tools, do this for each sighting in ${PROOFS_FILE}:

1. The SHA-256 of its file is the "original" line of its leaf.
2. The SHA-256 of its salt and then its address, as one text, is the leaf's "address" line.
3. The leaf, as UTF-8, with its index and path, leads to the root in ${CHECKPOINT_FILE}
   (RFC 9162, section 2.1.3.2).
4. ${CHECKPOINT_FILE} is the checkpoint that you kept, or is signed by the key that you trust
   (c2sp.org/tlog-checkpoint and c2sp.org/signed-note).

A leaf with a "logged-later" line was stored before the desk had a log, and was logged only then.
The originals are as they came, and may be hostile.
`;
