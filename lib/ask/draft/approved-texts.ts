import { showField, showValue } from '@/lib/capabilities/show-value';
import { FIELDS } from '@/lib/capabilities/fields';
import type { ApprovedFact } from '@/lib/capabilities/approved-facts';
import type { Db } from '@/lib/db/client';
import type { FoundPassage } from '@/lib/search/retrieve';
import { asOutsider, type SanitizedText } from '@/lib/trust/sanitize-content';
import { approvedLines } from '../from-table';
import { planOf } from '../plan';

export interface Text extends Pick<FoundPassage, 'revisionId' | 'article' | 'text'> {
  /** What to cite, if the text is not the article's own words. */
  quote?: SanitizedText;
}

/** The sentence check reads prose, so a value is given to it as a sentence. */
function asSentence(fact: ApprovedFact): string {
  const [{ model, field, value }, name] = [fact, showField(fact).toLowerCase()];
  const { kind } = FIELDS[field];
  if (kind === 'price') return `${model} costs ${showValue(fact)} per million ${name.replace('price', 'tokens')}.`;
  if (field === 'parameters') return `${model} has ${value.toLocaleString('en')} ${name}.`;
  if (kind === 'count') return `${model} has a ${name} of ${value.toLocaleString('en')} tokens.`;
  return `${model}'s ${name} is ${showValue(fact)}.`;
}

/** The table's values for the models and fields that a claim speaks of, each citing its evidence. */
export async function approvedTexts(db: Db, claim: string): Promise<Text[]> {
  const plan = await planOf(db, claim);
  return (await approvedLines(db, plan, plan.fields, asSentence)).flatMap(({ text, support }) =>
    support.map(({ passage, quote }) => ({ ...passage, text: asOutsider(text), quote })),
  );
}
