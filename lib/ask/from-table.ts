import { summariesById } from '@/lib/articles/article-summary';
import { type ApprovedFact, knownModels, withEvidence } from '@/lib/capabilities/approved-facts';
import { type Field, FIELDS } from '@/lib/capabilities/fields';
import { showField, showValue } from '@/lib/capabilities/show-value';
import { standard, tablePage, type TableQuery } from '@/lib/capabilities/table';
import { groupBy, unique } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { numbersIn } from '@/lib/text/numbers';
import { around } from '@/lib/text/patterns';
import { termsOf } from '@/lib/text/terms';
import { asOutsider } from '@/lib/trust/sanitize-content';
import type { Supported } from './answer';
import type { Plan } from './plan';

const MOST_LINES = 24;
const MODELS_LISTED = 8;

const showFact = (fact: ApprovedFact): string =>
  `${showField(fact)}: ${showValue(fact)}${FIELDS[fact.field].kind === 'price' ? ' per million tokens' : ''}`;

/** A line for each group of approved values, citing the evidence that their reviewer saw. */
async function linesOf(
  db: Db,
  facts: ApprovedFact[],
  groupOf: (fact: ApprovedFact) => unknown,
  word: (...facts: [ApprovedFact, ...ApprovedFact[]]) => string = (...own) =>
    [own[0].model, ...own.map(showFact)].join(' · '),
): Promise<Supported[]> {
  const evidenced = await withEvidence(db, facts.slice(0, MOST_LINES));
  const articles = await summariesById(
    db,
    evidenced.flatMap(({ evidence }) => evidence[0]?.articleId ?? []),
  );
  const cited = evidenced.flatMap(({ evidence: [piece], ...fact }) => {
    const article = piece && articles.get(piece.articleId);
    return article
      ? [{ ...fact, support: { passage: { revisionId: piece.revisionId, article }, quote: piece.quote } }]
      : [];
  });
  return [...groupBy(cited, groupOf).values()].map((own) => ({
    text: asOutsider(word(...own)),
    support: own.map(({ support }) => support),
  }));
}

/** The approved values of these fields for the models that the question names. */
export async function approvedLines(
  db: Db,
  { entities, topic }: Plan,
  fields: readonly Field[],
  word?: (fact: ApprovedFact) => string,
): Promise<Supported[]> {
  const ids = entities.filter(({ kind }) => kind === 'model').map(({ id }) => id);
  if (ids.length === 0 || fields.length === 0) return [];
  const asked = termsOf(topic);
  const facts = (await knownModels(db, ids)).flatMap((model) => [
    ...fields.flatMap((field) => standard(model, field) ?? []),
    // A benchmark, a tier or a reseller counts if the question names it.
    ...model.facts.filter(
      ({ field, qualifier }) =>
        qualifier &&
        (field === 'benchmark' || fields.includes(field)) &&
        termsOf(qualifier).every((term) => asked.includes(term)),
    ),
  ]);
  return linesOf(db, unique(facts), (fact) => fact, word);
}

const ORDERS: [RegExp, Field, 'asc' | 'desc'][] = [
  [/\b(?:cheapest|least expensive|lowest price)/i, 'input_price', 'asc'],
  [/\bmost expensive/i, 'input_price', 'desc'],
  [/\b(?:longest|largest|biggest|most) context/i, 'context_window', 'desc'],
  [/\b(?:largest|biggest) (?:\S+ )?models?\b|\bmost parameters/i, 'parameters', 'desc'],
];

/** "The cheapest open model over 200k" as a view of the table. Null for any other question. */
export function tableQueryOf(question: string): TableQuery | null {
  const [, sort, order] = ORDERS.find(([words]) => words.test(question)) ?? [];
  const bound = (words: RegExp, isMoney: boolean): number | undefined =>
    numbersIn(question).find(
      (number) => (number.unit === 'USD') === isMoney && words.test(around(question, number).before),
    )?.value;
  const [context, price] = [
    bound(/\b(?:over|above|least|than|with) (?:a )?$/i, false),
    bound(/\b(?:under|below|most|than) $/i, true),
  ];
  const isBounded = price !== undefined || (context !== undefined && /\b(?:context|tokens)\b/i.test(question));
  if (!/\b(?:models?|LLMs?)\b/i.test(question) || !(sort || isBounded)) return null;
  return {
    q: '',
    sort: sort ?? (price === undefined ? 'context_window' : 'input_price'),
    order,
    context,
    price,
    open: /\bopen\b/i.test(question) ? 'yes' : undefined,
  };
}

export async function listedLines(db: Db, { topic, entities }: Plan): Promise<Supported[]> {
  const query = tableQueryOf(topic);
  if (!query) return [];
  const models = await tablePage(
    db,
    { ...query, maker: entities.find(({ kind }) => kind === 'organisation')?.name },
    { limit: MODELS_LISTED },
  );
  const fields = unique([query.sort as Field, ...(query.context ? ['context_window' as const] : [])]);
  return linesOf(
    db,
    models.flatMap((model) =>
      standard(model, query.sort as Field) ? fields.flatMap((field) => standard(model, field) ?? []) : [],
    ),
    ({ modelId }) => modelId,
  );
}
