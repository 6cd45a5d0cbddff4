import { claimText, compare, premiseText } from '@/lib/grounding/comparison';
import { readSources } from '@/lib/grounding/evidence';
import type { LocalModels } from '@/lib/models/tasks';
import { asSanitized } from '@/lib/trust/sanitize-content';
import type { ArticleText, Fact } from './fields';
import { sentenceOf } from './stated-facts';

/** A person reviews what passes, so only a clear contradiction drops a fact. */
const CONTRADICTED = 0.9;
/** A quote often leaves its model to the words before it. */
const CHARACTERS_BEFORE = 250;

/** A row of a table or a list is no sentence, and only exact code can judge it. */
const isRow = (quote: string): boolean => /\||^\W*[\w ]{1,30}:\W/.test(quote);

async function isContradicted(models: LocalModels, fact: Fact, { title, text }: ArticleText): Promise<boolean> {
  const start = Math.max(0, text.indexOf(fact.quote));
  const before = text.slice(Math.max(0, start - CHARACTERS_BEFORE), start).replace(/^\S*\s/, '');
  const comparison = compare(
    sentenceOf(fact),
    readSources([{ title: asSanitized(title), text: asSanitized(before + fact.quote) }]),
  );
  if (!comparison) return false;
  const read = await models.run('entailment', [premiseText(comparison), claimText(comparison)], 'background');
  return read !== null && read.contradicts >= CONTRADICTED;
}

/** A chat model's facts, less those that their own quote contradicts. With the entailment model off, it keeps all. */
export async function dropContradicted(models: LocalModels, facts: Fact[], article: ArticleText): Promise<Fact[]> {
  if (facts.length === 0 || !(await models.prepare('entailment'))) return facts;
  const kept: Fact[] = [];
  // A date is often given as "today", which the model can't work out.
  for (const fact of facts)
    if (isRow(fact.quote) || fact.field === 'release_date' || !(await isContradicted(models, fact, article)))
      kept.push(fact);
  return kept;
}
