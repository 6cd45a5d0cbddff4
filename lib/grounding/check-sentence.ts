import type { DraftSentence } from './citations';
import { areAlike, FILLER } from './lexicon';
import { splitSentences } from './split-sentences';
import { termsOf } from './terms';

export type WithheldReason =
  | 'uncited'
  | 'unknown_citation'
  | 'too_long'
  | 'markup'
  | 'quotation'
  | 'name'
  | 'number'
  | 'negation'
  | 'hedge'
  | 'unsupported';

export interface CitablePassage {
  title: string;
  text: string;
  publisher?: string;
}

export type SentenceVerdict =
  { ok: true; text: string; support: { n: number; quote: string }[] } | { ok: false; reason: WithheldReason };

export function checkSentence({ text, cites }: DraftSentence, passages: readonly CitablePassage[]): SentenceVerdict {
  if (cites.length === 0) return { ok: false, reason: 'uncited' };
  if (/[<>[\]]|:\/\//.test(text)) return { ok: false, reason: 'markup' };
  const terms = termsOf(text).filter((term) => !FILLER.has(term));
  const share = (source: string): number =>
    terms.filter((term) => termsOf(source).some((other) => areAlike(term, other))).length / terms.length;
  const support = cites.flatMap((n) => {
    const [best] = splitSentences(passages[n - 1]?.text ?? '').sort((a, b) => share(b.text) - share(a.text));
    return best && share(best.text) > 0.85 ? [{ n, quote: best.text }] : [];
  });
  return support.length > 0 ? { ok: true, text, support } : { ok: false, reason: 'unsupported' };
}
