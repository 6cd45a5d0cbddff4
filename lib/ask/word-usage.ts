import { termSpans } from '@/lib/grounding/terms';

/** How some texts write a term. `unclear` is a capital that may be owed only to the start of a sentence. */
export type Usage = 'name' | 'word' | 'unclear' | 'absent';

const OPENS_SENTENCE = /(?:^|[.!?:\n])[\s"“”'‘’(]*$/;

/** The archive is our dictionary of names: it tells "corvane" from "outage" however the asker typed them. */
export function usageIn(texts: readonly string[]): (term: string) => Usage {
  const leads = new Map<string, number>();
  for (const text of texts) {
    for (const { term, start, end } of termSpans(text)) {
      const hasCapital = /\p{Lu}/u.test(text.slice(start, end));
      const vote = !hasCapital ? -1 : OPENS_SENTENCE.test(text.slice(Math.max(0, start - 5), start)) ? 0 : 1;
      leads.set(term, (leads.get(term) ?? 0) + vote);
    }
  }
  return (term) => {
    const lead = leads.get(term);
    if (lead === undefined) return 'absent';
    return lead === 0 ? 'unclear' : lead > 0 ? 'name' : 'word';
  };
}
