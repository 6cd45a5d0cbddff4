import type { LocalModels } from '@/lib/models/tasks';
import type { Fact, Field } from './fields';
import { showValue } from './show-value';

/** A fact as a sentence that the entailment model can read. Null where only exact code can judge it. */
function statementOf({ model, field, qualifier, value }: Fact): string | null {
  const shown = showValue({ field, value });
  const no = value === false;
  const statements: Partial<Record<Field, string>> = {
    developer: `${model} is from ${shown}.`,
    open_weights: `${model} is ${no ? 'proprietary' : 'open'}.`,
    license: `${model} is released under the ${shown.replace(/-(?=\d)/, ' ')} license.`,
    context_window: `${model} has a context of ${shown} tokens.`,
    parameters: `${model} has ${shown} parameters.`,
  };
  return qualifier ? null : (statements[field] ?? null);
}

/** Chosen on the first week of the fortnight of docs/quality.md. */
const LEAST_ENTAILMENT = 0.01;

/** Keeps the facts whose quote says that of that model. With the entailment model off, it keeps all. */
export async function confirmFacts(models: LocalModels, facts: Fact[]): Promise<Fact[]> {
  if (facts.length === 0 || !(await models.prepare('entailment'))) return facts;
  const kept: Fact[] = [];
  for (const fact of facts) {
    // A row of a table or a list is no sentence.
    const statement = /\||^\W*[\w ]{1,30}:\W/.test(fact.quote) ? null : statementOf(fact);
    const premise = `${fact.quote.includes(fact.model) ? '' : `This is about ${fact.model}. `}${fact.quote}`;
    const read = statement && (await models.run('entailment', [premise, statement], 'background'));
    if (!read || read.entails >= LEAST_ENTAILMENT) kept.push(fact);
  }
  return kept;
}
