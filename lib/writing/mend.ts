import { uniq } from 'es-toolkit';
import { z } from 'zod';
import { MAX_SENTENCE_LENGTH } from '@/lib/grounding/check-written';
import { readDraft } from '@/lib/guard/citations';
import type { Guard } from '@/lib/guard/guard';
import { instructions } from '@/lib/guard/instructions';
import type { PlacedDraft } from '@/lib/guard/layout';
import type { Prompt, UntrustedDocument } from '@/lib/guard/prompt';
import { readDrafts } from '@/lib/guard/sentence-stream';
import { shorten } from '@/lib/text/strings';
import { asOutsider } from '@/lib/trust/sanitize-content';
import type { ManuscriptLine, Manuscript } from './manuscript';

const MEND = instructions`
A checker could not confirm some statements from the numbered passages that they cite. The document labelled "unconfirmed" lists them.
Restate each so that a cited passage plainly says it: one claim to a sentence, its subject named, in wording close to the passage's, with the passage's hedges.
You may split one into up to three sentences. End each with its passage's number, like this: [1]. For a table's cell, give only the value.
Leave out any that the passages do not bear out.
Reply with JSON only, in this shape: {"statements": [{"number": 1, "text": "… [1]."}]}`;

const MOST_MENDED = 12;
const MOST_PARTS = 3;
/** Besides those that the statements cite, in case they cited the wrong one. */
const BEST_PASSAGES = 3;

const mendedSchema = z.strictObject({
  statements: z
    .array(z.strictObject({ number: z.int(), text: z.string().max(MOST_PARTS * MAX_SENTENCE_LENGTH) }))
    .max(MOST_MENDED * MOST_PARTS),
});

function listed({ draft: { text, cites, place } }: ManuscriptLine, index: number): string {
  const cell = place.kind === 'cell' ? `(a table's cell, for ${place.row}, under ${place.column}) ` : '';
  return `${index + 1}. ${shorten(cell + text, MAX_SENTENCE_LENGTH)} ${cites.map((n) => `[${n}]`).join('')}`;
}

function draftsOf(text: string, { place, cites }: PlacedDraft): PlacedDraft[] {
  const drafts = place.kind === 'cell' ? [readDraft(text)] : readDrafts(text);
  return drafts
    .filter((draft) => draft.text)
    .map((draft) => ({ text: draft.text, cites: draft.cites.length > 0 ? draft.cites : cites, place }));
}

/** Sends what failed back to the model, once and together. Gives what it wrote in the place of each, unchecked. */
export async function restate(
  guard: Guard,
  manuscript: Manuscript,
  { feature, documents, maxOutputTokens }: Pick<Prompt, 'feature' | 'documents' | 'maxOutputTokens'>,
  signal?: AbortSignal,
): Promise<Map<ManuscriptLine, PlacedDraft[]>> {
  const failed = manuscript.unconfirmed.slice(0, MOST_MENDED);
  const wanted = uniq(failed.flatMap(({ draft }) => draft.cites));
  const passages = documents.filter(
    ({ label }) => typeof label === 'number' && (wanted.includes(label) || label <= BEST_PASSAGES),
  );
  const unconfirmed: UntrustedDocument = { label: 'unconfirmed', text: asOutsider(failed.map(listed).join('\n')) };
  const output = await guard.generate(
    {
      feature: feature === 'ask' ? 'mend' : feature,
      instructions: MEND,
      documents: [...passages, unconfirmed],
      maxOutputTokens,
    },
    mendedSchema,
    { signal },
  );
  const given = output.ok ? output.value.statements : [];
  return new Map(
    failed.map((line, index) => {
      const texts = given.filter(({ number }) => number === index + 1);
      const drafts = texts.flatMap(({ text }) => draftsOf(text, line.draft));
      return [line, drafts.slice(0, line.draft.place.kind === 'cell' ? 1 : MOST_PARTS)];
    }),
  );
}
