import { z } from 'zod';
import type { Db } from '@/lib/db/client';
import { join, raw, select, type Sql, sql } from '@/lib/db/sql';
import { nameKey } from '@/lib/text/names/name-key';
import { type ApprovedFact, type EvidencedFact, type KnownModel, knownModels } from './approved-facts';
import { type Field, FIELD_NAMES, FIELDS } from './fields';
import { scoreColumn } from './scores';
import { costOf, workloadOf, workloadQuery } from './workload';

export const tableQuery = workloadQuery.extend({
  q: z.string().max(200).default(''),
  maker: z.string().max(100).optional(),
  /** The id of an organisation. */
  lab: z.string().max(64).optional(),
  notLab: z.string().max(64).optional(),
  /** Anything but `no` means yes. */
  open: z.string().optional(),
  reasoning: z.string().optional(),
  takes: z.string().max(20).optional(),
  context: z.coerce.number().min(0).optional(),
  /** The highest input price. */
  price: z.coerce.number().min(0).optional(),
  outputPrice: z.coerce.number().min(0).optional(),
  /** In any spelling, and perhaps with conditions. Only the models with a score on it are listed. */
  benchmark: z.string().max(100).optional(),
  releasedFrom: z.iso.date().optional(),
  releasedBefore: z.iso.date().optional(),
  sort: z.enum(['name', 'cost', ...FIELD_NAMES]).optional(),
  order: z.enum(['asc', 'desc']).optional(),
});
export type TableQuery = z.infer<typeof tableQuery>;
export type TableOrder = Required<Pick<TableQuery, 'sort' | 'order'>>;

/** The value with no qualifier. A model that only hosts sell has their lowest price instead. */
export function standard<Held extends Pick<ApprovedFact, 'field' | 'qualifier' | 'value'>>(
  { facts }: KnownModel<Held>,
  field: Field,
): Held | undefined {
  const own = facts.filter((fact) => fact.field === field);
  return (
    own.find(({ qualifier }) => !qualifier) ??
    (FIELDS[field].kind === 'price' ? own.sort((a, b) => Number(a.value) - Number(b.value))[0] : undefined)
  );
}

/** The same, as an expression on `entities m`. */
const valueOf = (field: Field): Sql =>
  sql`(SELECT value FROM proposals WHERE model_id = m.id AND present AND field = ${field}
      AND (qualifier = '' OR ${FIELDS[field].kind === 'price'}) ORDER BY qualifier <> '', value LIMIT 1)`;

/** The score on the chosen benchmark, likewise. */
async function scoreOf(db: Db, { benchmark }: TableQuery): Promise<Sql> {
  const scores = benchmark ? [...(await scoreColumn(db, benchmark)).byModel] : [];
  const byModel = Object.fromEntries(scores.map(([id, { value }]) => [id, value]));
  return sql`(${JSON.stringify(byModel)}::jsonb -> m.id)`;
}

const MOST_WORDS = 8;

/** The search is part of one of the model's names, or each of its words is part of a name, the maker or the licence. */
function matchesSearch(q: string): Sql | undefined {
  const words = q
    .split(/[\s/]+/)
    .filter(Boolean)
    .slice(0, MOST_WORDS);
  if (words.length === 0) return undefined;
  const folded = (text: Sql): Sql => sql`regexp_replace(lower(${text}), '[^[:alnum:].+]', '', 'g')`;
  const shown = sql`concat_ws(' ', ${folded(sql`m.name`)}, ${folded(sql`${valueOf('developer')}::text`)},
      ${folded(sql`${valueOf('license')}::text`)})`;
  // A bare number would be found in the dates that API names end with.
  const isInAlias = (text: string): Sql =>
    /\p{L}/u.test(text)
      ? sql`m.id IN (SELECT entity_id FROM entity_aliases WHERE strpos(key, ${nameKey(text)}) > 0)`
      : sql`false`;
  const eachWord = words.map(
    (word) => sql`(${isInAlias(word)} OR strpos(${shown}, ${folded(sql`${word}::text`)}) > 0)`,
  );
  return sql`(${isInAlias(q)} OR ${join(eachWord, ' AND ')})`;
}

function conditionsOf(query: TableQuery, score: Sql): Sql[] {
  const { q, maker, lab, notLab, open, reasoning, takes, context } = query;
  const { price, outputPrice, benchmark, releasedFrom, releasedBefore } = query;
  // A date that is known only to the month counts as its first day.
  const released = sql`left((${valueOf('release_date')} #>> '{}') || '-01', 10)`;
  return [
    sql`EXISTS (SELECT FROM proposals WHERE model_id = m.id AND present)`,
    benchmark && sql`${score} IS NOT NULL`,
    matchesSearch(q),
    maker && sql`lower(${valueOf('developer')} #>> '{}') = lower(${maker})`,
    lab && sql`m.maker_id = ${lab}`,
    notLab && sql`m.maker_id <> ${notLab}`,
    open && sql`${valueOf('open_weights')} = to_jsonb(${open !== 'no'}::bool)`,
    reasoning && sql`${valueOf('reasoning')} = to_jsonb(${reasoning !== 'no'}::bool)`,
    takes && sql`${valueOf('input_modalities')} @> to_jsonb(${takes}::text)`,
    context !== undefined && sql`${valueOf('context_window')}::float8 >= ${context}`,
    price !== undefined && sql`${valueOf('input_price')}::float8 <= ${price}`,
    outputPrice !== undefined && sql`${valueOf('output_price')}::float8 <= ${outputPrice}`,
    releasedFrom && sql`${released} >= ${releasedFrom}`,
    releasedBefore && sql`${released} < ${releasedBefore}`,
  ].filter((condition) => typeof condition === 'object');
}

/** Unless it is sorted, the table opens on the highest scores or, with no benchmark, on the newest models. */
export function orderOf({ sort, order, benchmark }: TableQuery): TableOrder {
  if (sort && (sort !== 'benchmark' || benchmark)) return { sort, order: order ?? 'asc' };
  return { sort: benchmark ? 'benchmark' : 'release_date', order: sort ? 'desc' : (order ?? 'desc') };
}

function sortKeyOf(query: TableQuery, score: Sql): Sql {
  const { sort } = orderOf(query);
  if (sort === 'name') return sql`lower(m.name)`;
  if (sort === 'cost') return costOf(workloadOf(query));
  return sort === 'benchmark' ? score : valueOf(sort);
}

/** A page of the table. A model that lacks the value is filtered out, and sorts last. */
export async function tablePage(
  db: Db,
  query: TableQuery,
  { limit, offset = 0 }: { limit: number; offset?: number },
): Promise<KnownModel[]> {
  const score = await scoreOf(db, query);
  const rows = await select<{ id: string }>(
    db,
    sql`SELECT m.id FROM entities m WHERE ${join(conditionsOf(query, score), ' AND ')}
      ORDER BY ${sortKeyOf(query, score)} ${raw(orderOf(query).order)} NULLS LAST, m.name DESC, m.id
      LIMIT ${limit} OFFSET ${offset}`,
  );
  const ids = rows.map(({ id }) => id);
  return (await knownModels(db, ids)).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

export interface CostPoint {
  id: string;
  name: string;
  /** Its score on the benchmark, or else its context window. */
  value: number;
  /** Of the workload, in dollars. */
  cost: number;
}

/** More points than this are a blot. */
const MOST_POINTS = 200;

/** The models that match and have both values: the newest, if there are too many. */
export async function costPoints(db: Db, query: TableQuery): Promise<CostPoint[]> {
  const score = await scoreOf(db, query);
  return select(
    db,
    sql`SELECT * FROM (SELECT m.id, m.name, ${query.benchmark ? score : valueOf('context_window')}::float8 AS value,
        ${costOf(workloadOf(query))} AS cost
        FROM entities m WHERE ${join(conditionsOf(query, score), ' AND ')}
        ORDER BY ${valueOf('release_date')} DESC NULLS LAST, m.name OFFSET 0) points
      WHERE value > 0 AND cost > 0 LIMIT ${MOST_POINTS}`,
  );
}

export function countModels(db: Db): Promise<number> {
  return db.entity.count({ where: { proposals: { some: { present: true } } } });
}

export const CSV_COLUMNS = [
  'model',
  'field',
  'qualifier',
  'value',
  'asOf',
  'approvedAt',
  'approvedBy',
  'quote',
  'publisher',
  'url',
  'archiveUid',
];

/** A row for each present value, with its newest evidence. */
export function rowsOf(models: KnownModel<EvidencedFact>[]): object[] {
  return models.flatMap(({ facts }) =>
    facts.map((fact) => ({
      ...fact.evidence[0],
      ...fact,
      value: Array.isArray(fact.value) ? fact.value.join(', ') : fact.value,
    })),
  );
}
