import { uniqBy } from 'es-toolkit';
import { z } from 'zod';
import type { Method, Verdict } from '@/lib/grounding/check-sentence';
import type { Citation } from '@/lib/writing/document';
import { citationMarks, sourcesAsMarkdown } from '@/lib/writing/render';

/** About 3,000 words. */
export const MAX_DRAFT_LENGTH = 20_000;
export const MAX_DRAFT_SENTENCES = 300;

export const checkRequest = z.object({
  text: z
    .string('Give the draft, in `text`.')
    .max(MAX_DRAFT_LENGTH, 'A draft can have at most 20,000 characters. Check it in parts.')
    .regex(/[\p{L}\p{N}]/u, 'The draft is empty.'),
  articleIds: z
    .array(z.string().max(64))
    .min(1)
    .max(50)
    .optional()
    .describe('Read only these articles. Without it, the archive is searched.'),
});

export type CheckRequest = z.infer<typeof checkRequest>;

/** Why a part of a draft was not checked. */
export const UNCHECKED = {
  code: 'It is code.',
  no_claim: 'It claims nothing.',
  no_subject: 'No supported sentence before it says what it is about. Name its subject.',
  too_long: 'It is over 800 characters. Split it.',
};

export const NEAREST = 'The nearest that the archive has:';

export type Unchecked = keyof typeof UNCHECKED;

export interface CheckedSentence {
  /** The words that were checked, without their markup and citations. */
  text: string;
  /** Its place in the draft. */
  start: number;
  end: number;
  /** The same with the subject that it refers to, or with its table's header. */
  readAs?: string;
  verdict: Verdict;
  unchecked?: Unchecked;
  checkedBy: Method;
  citations: Citation[];
  /** What says otherwise, and is older or was not approved. */
  outweighed?: Citation[];
  /** For an unsupported sentence: the closest that the archive has, for a person to judge. */
  nearest: Citation[];
}

function markOf({ verdict, unchecked, citations }: CheckedSentence): string {
  const numbers = citationMarks(citations);
  if (unchecked) return unchecked === 'code' || unchecked === 'no_claim' ? '' : ' (not checked)';
  return { supported: ` ${numbers}`, contradicted: ` (contradicted by ${numbers})`, unsupported: ' (no source found)' }[
    verdict
  ];
}

/** A mark that an earlier check left after a sentence, and its list of sources. */
const EARLIER_MARK = /^ (?:(?:\[\d+\])+|\((?:contradicted by (?:\[\d+\])+|no source found|not checked)\))/;
const EARLIER_LIST = /\n(?:\n\d+\. \[.*\r?\n +> .*\r?)+\s*$/;

/** The draft as it was typed, with a mark after each sentence and the sources below. */
export function draftWithCitations(draft: string, sentences: readonly CheckedSentence[]): string {
  const marked = sentences.reduceRight(
    (text, sentence) =>
      text.slice(0, sentence.end) + markOf(sentence) + text.slice(sentence.end).replace(EARLIER_MARK, ''),
    draft.replace(EARLIER_LIST, ''),
  );
  const sources = uniqBy(
    sentences.flatMap(({ citations, outweighed = [] }) => [...citations, ...outweighed]),
    ({ n }) => n,
  );
  return [marked.trimEnd(), sourcesAsMarkdown(sources)].filter(Boolean).join('\n\n');
}
