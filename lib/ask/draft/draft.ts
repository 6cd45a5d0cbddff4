import { z } from 'zod';
import type { Method, Verdict } from '@/lib/grounding/check-sentence';
import { escapeMarkdown, markdownLink } from '@/lib/text/markdown';
import type { Citation } from '../answer';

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

export interface CheckedSentence {
  text: string;
  /** Its place in the draft. */
  start: number;
  end: number;
  verdict: Verdict;
  checkedBy: Method;
  citations: Citation[];
}

/** The draft as it was typed, with a mark after each sentence and the sources below. */
export function draftWithCitations(draft: string, sentences: readonly CheckedSentence[]): string {
  const marked = sentences.reduceRight((text, { end, verdict, citations }) => {
    const numbers = citations.map(({ n }) => `[${n}]`).join('');
    const mark = { supported: numbers, contradicted: `(contradicted by ${numbers})`, unsupported: '(no source found)' }[
      verdict
    ];
    return `${text.slice(0, end)} ${mark}${text.slice(end)}`;
  }, draft);
  const sources = new Map(
    sentences.flatMap(({ citations }) => citations.map((citation) => [citation.n, citation] as const)),
  );
  const list = [...sources.values()].map(
    ({ n, title, url, publisher, quote }) =>
      `${n}. ${markdownLink(title, url)}, ${escapeMarkdown(publisher)}\n   > ${escapeMarkdown(quote)}`,
  );
  return [marked.trimEnd(), list.join('\n')].filter(Boolean).join('\n\n');
}
