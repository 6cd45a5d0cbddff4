import type { LocalModels } from '@/lib/models/tasks';
import { nameKey } from '@/lib/text/names/name-key';
import type { Fact, Field } from './fields';
import type { Pairing } from './rules/pair-values';
import { slotOf } from './slots';

/** The chance at which the entailment model counts as sure. */
const SURE = 0.9;
/** Bounds the background work that one article can cause, at a few seconds of one core. */
export const MAX_CALLS_PER_ARTICLE = 30;

/** Each field as a plain sentence. `written` is the value as the article has it. */
const HYPOTHESES: Partial<Record<Field, (fact: Fact, written: string) => string>> = {
  developer: ({ model }, written) => `${model} is from ${written}.`,
  release_date: ({ model }, written) => `${model} was released on ${written}.`,
  knowledge_cutoff: ({ model }, written) => `${model} has a knowledge cutoff of ${written}.`,
  context_window: ({ model }, written) => `${model} has a context length of ${written} tokens.`,
  max_output_tokens: ({ model }, written) => `${model} has a maximum output of ${written} tokens.`,
  parameters: ({ model }, written) => `${model} has ${written} parameters.`,
  input_price: ({ model }, written) => `${model} costs ${written} for input tokens.`,
  output_price: ({ model }, written) => `${model} costs ${written} for output tokens.`,
  license: ({ model }, written) => `The ${model} model is licensed under ${written}.`,
  open_weights: ({ model, value }) => `${model} is ${value ? 'an open' : 'a closed'} model.`,
  reasoning: ({ model, value }) => `${model} is ${value ? '' : 'not '}a reasoning model.`,
  tool_use: ({ model, value }) => `${model} ${value ? 'supports' : 'does not support'} calling tools.`,
  benchmark: ({ model }, written) => `${model} scores ${written}.`,
};

async function isEntailed(models: LocalModels, { premise, written }: Pairing<Fact>, fact: Fact): Promise<boolean> {
  const hypothesis = HYPOTHESES[fact.field]?.(fact, written);
  const read = hypothesis && (await models.run('entailment', [premise, hypothesis], 'background'));
  return read ? read.entails >= SURE : false;
}

const placeOf = (fact: Fact): string => `${nameKey(fact.model)} ${slotOf(fact)}`;
const identityOf = (fact: Fact): string => `${placeOf(fact)} ${String(fact.value)}`;

/** Two values for one place in one sentence are a family's sizes or a change, and neither is sure. */
function withoutLists(facts: Fact[]): Fact[] {
  const areRivals = (a: Fact, b: Fact): boolean => a !== b && a.quote === b.quote && placeOf(a) === placeOf(b);
  return facts.filter((fact) => !facts.some((other) => areRivals(fact, other)));
}

/** The facts of prose that the entailment model is sure of. With that model off, those of the plain sentences. */
export async function judgePairings(models: LocalModels, pairings: Pairing<Fact>[]): Promise<Fact[]> {
  if (pairings.length === 0) return [];
  if (!(await models.prepare('entailment')))
    return pairings.flatMap(({ isPlain, options }) => (isPlain ? options : []));
  const found = new Map<string, Fact>();
  let calls = 0;
  for (const pairing of pairings) {
    if (pairing.options.some((fact) => found.has(identityOf(fact)))) continue;
    calls += pairing.options.length;
    if (calls > MAX_CALLS_PER_ARTICLE) break;
    const entailed: Fact[] = [];
    for (const fact of pairing.options) if (await isEntailed(models, pairing, fact)) entailed.push(fact);
    // If it would give the value to either of two models, it is sure of neither.
    const [only, rival] = entailed;
    if (only && !rival) found.set(identityOf(only), only);
  }
  return withoutLists([...found.values()]);
}
