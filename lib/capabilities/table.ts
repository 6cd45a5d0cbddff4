import { z } from 'zod';
import type { Db } from '@/lib/db/client';
import { join, raw, select, type Sql, sql } from '@/lib/db/sql';
import { untilNextEvent } from '@/lib/events/until-next-event';
import { type ApprovedFact, type EvidencedFact, type KnownModel, knownModels } from './approved-facts';
import { type Field, FIELD_NAMES, FIELDS } from './fields';

export const tableQuery = z.object({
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
  price: z.coerce.number().min(0).optional(),
  benchmark: z.string().max(100).optional(),
  releasedFrom: z.iso.date().optional(),
  releasedBefore: z.iso.date().optional(),
  sort: z.enum(['name', ...FIELD_NAMES]).optional(),
  order: z.enum(['asc', 'desc']).optional(),
});
export type TableQuery = z.infer<typeof tableQuery>;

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

function conditionsOf({
  q,
  maker,
  lab,
  notLab,
  open,
  reasoning,
  takes,
  context,
  price,
  benchmark,
  releasedFrom,
  releasedBefore,
}: TableQuery): Sql[] {
  // A date that is known only to the month counts as its first day.
  const released = sql`left((${valueOf('release_date')} #>> '{}') || '-01', 10)`;
  const folded = (text: Sql): Sql => sql`regexp_replace(lower(${text}), '[^[:alnum:].+]', '', 'g')`;
  const names = sql`concat_ws(' ', ${folded(sql`m.name`)}, ${folded(sql`${valueOf('developer')}::text`)},
      ${folded(sql`${valueOf('license')}::text`)})`;
  return [
    sql`EXISTS (SELECT FROM proposals WHERE model_id = m.id AND present)`,
    ...q
      .split(/\s+/)
      .filter(Boolean)
      .slice(0, 8)
      .map((word) => sql`strpos(${names}, ${folded(sql`${word}::text`)}) > 0`),
    maker && sql`lower(${valueOf('developer')} #>> '{}') = lower(${maker})`,
    lab && sql`m.maker_id = ${lab}`,
    notLab && sql`m.maker_id <> ${notLab}`,
    open && sql`${valueOf('open_weights')} = to_jsonb(${open !== 'no'}::bool)`,
    reasoning && sql`${valueOf('reasoning')} = to_jsonb(${reasoning !== 'no'}::bool)`,
    takes && sql`${valueOf('input_modalities')} @> to_jsonb(${takes}::text)`,
    context !== undefined && sql`${valueOf('context_window')}::float8 >= ${context}`,
    price !== undefined && sql`${valueOf('input_price')}::float8 <= ${price}`,
    benchmark &&
      sql`EXISTS (SELECT FROM proposals WHERE model_id = m.id AND present AND field = 'benchmark'
          AND lower(qualifier) = lower(${benchmark}))`,
    releasedFrom && sql`${released} >= ${releasedFrom}`,
    releasedBefore && sql`${released} < ${releasedBefore}`,
  ].filter((condition) => typeof condition === 'object');
}

/** A page of the table, the newest models first unless it is sorted. A model that lacks the value is filtered out, and sorts last. */
export async function tablePage(
  db: Db,
  query: TableQuery,
  { limit, offset = 0 }: { limit: number; offset?: number },
): Promise<KnownModel[]> {
  const { sort = 'release_date', order = query.sort ? 'asc' : 'desc' } = query;
  const rows = await select<{ id: string }>(
    db,
    sql`SELECT m.id FROM entities m WHERE ${join(conditionsOf(query), ' AND ')}
      ORDER BY ${sort === 'name' ? sql`lower(m.name)` : valueOf(sort)} ${raw(order)} NULLS LAST, m.name DESC, m.id
      LIMIT ${limit} OFFSET ${offset}`,
  );
  const ids = rows.map(({ id }) => id);
  return (await knownModels(db, ids)).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

export interface PricePoint {
  id: string;
  name: string;
  /** Its score on the benchmark, or else its context window. */
  across: number;
  price: number;
}

/** More points than this are a blot. */
const MOST_POINTS = 200;

/** The models that match and have both values: the newest, if there are too many. */
export function pricePoints(db: Db, query: TableQuery, benchmark?: string): Promise<PricePoint[]> {
  const score = sql`(SELECT value FROM proposals WHERE model_id = m.id AND present AND field = 'benchmark'
      AND lower(qualifier) = lower(${benchmark ?? ''}) LIMIT 1)`;
  return select(
    db,
    sql`SELECT * FROM (SELECT m.id, m.name, ${benchmark ? score : valueOf('context_window')}::float8 AS across,
        ${valueOf('input_price')}::float8 AS price
        FROM entities m WHERE ${join(conditionsOf(query), ' AND ')} ORDER BY ${valueOf('release_date')} DESC NULLS LAST, m.name
        OFFSET 0) points
      WHERE across > 0 AND price > 0 LIMIT ${MOST_POINTS}`,
  );
}

export function countModels(db: Db): Promise<number> {
  return db.entity.count({ where: { proposals: { some: { present: true } } } });
}

/** What the table's filters and its plot can be set to. */
export async function tableChoices(db: Db): Promise<{ isEmpty: boolean; makers: string[]; benchmarks: string[] }> {
  const rows = await select<{ field: Field; name: string }>(
    db,
    sql`SELECT field, min(name) AS name
      FROM proposals, LATERAL (SELECT CASE field WHEN 'developer' THEN value #>> '{}' ELSE qualifier END AS name) named
      WHERE present AND field IN ('developer', 'benchmark') GROUP BY field, lower(name) ORDER BY lower(name) LIMIT 500`,
  );
  const namesOf = (wanted: Field): string[] => rows.filter(({ field }) => field === wanted).map(({ name }) => name);
  return {
    isEmpty: rows.length === 0 && !(await db.proposal.findFirst({ where: { present: true }, select: { id: true } })),
    makers: namesOf('developer'),
    benchmarks: namesOf('benchmark'),
  };
}

/** All that the table's page shows, which is the same for every member. */
export const tableView = untilNextEvent(
  async (db: Db, query: TableQuery, window: { limit: number; offset: number }, plot?: string) => {
    const { isEmpty, ...choices } = await tableChoices(db);
    if (isEmpty) return null;
    return { choices, models: await tablePage(db, query, window), points: await pricePoints(db, query, plot) };
  },
);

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
