import { maxBy, uniq, uniqBy } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { untilNextEvent } from '@/lib/events/until-next-event';
import { nameKey } from '@/lib/text/names/name-key';
import type { ApprovedFact } from './approved-facts';
import { benchmarkReader, type BenchmarkRun, showRun } from './benchmarks';

type StoredScore = Pick<ApprovedFact, 'id' | 'modelId' | 'field' | 'qualifier' | 'asOf'> & { value: number };
export type Score = StoredScore & BenchmarkRun;

export interface BenchmarkChoice {
  /** A benchmark, perhaps with one condition. */
  name: string;
  /** How many have a score on it. */
  models: number;
}

export interface ScoreColumn extends BenchmarkRun {
  byModel: Map<string, Score>;
}

const MOST_CHOICES = 500;

const identityOf = ({ modelId, benchmark, conditions }: Score): string =>
  JSON.stringify([modelId, benchmark, conditions.map(nameKey).sort()]);

const countModels = (scores: Score[]): number => uniq(scores.map(({ modelId }) => modelId)).length;

/** The conditions that narrow a benchmark's scores, and still leave models to compare. */
function conditionChoices(benchmark: string, scores: Score[]): BenchmarkChoice[] {
  const pairs = scores.flatMap((score) => score.conditions.map((condition) => ({ ...score, condition })));
  return [...groupBy(pairs, ({ condition }) => nameKey(condition)).values()]
    .filter((same) => same.length < scores.length && countModels(same) > 1)
    .map((same) => ({ name: showRun({ benchmark, conditions: [same[0].condition] }), models: countModels(same) }));
}

function choicesAmong(scores: Score[]): BenchmarkChoice[] {
  return [...groupBy(scores, ({ benchmark }) => benchmark)]
    .flatMap(([name, own]) => [{ name, models: countModels(own) }, ...conditionChoices(name, own)])
    .sort((a, b) => b.models - a.models)
    .slice(0, MOST_CHOICES)
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

/** Every approved score. Where a model has the same run under two spellings, the newer stands. */
export const approvedScores = untilNextEvent(async (db: Db) => {
  const stored = await select<StoredScore>(
    db,
    sql`SELECT id, model_id AS "modelId", field, qualifier, value, as_of AS "asOf" FROM proposals
      WHERE present AND field = 'benchmark' ORDER BY as_of DESC, id DESC`,
  );
  const read = benchmarkReader(stored.map(({ qualifier }) => qualifier));
  const scores = uniqBy(
    stored.map((score): Score => ({ ...score, ...read(score.qualifier) })),
    identityOf,
  );
  return { scores, choices: choicesAmong(scores), read };
});

/** Each model's score on a benchmark, in any spelling: the one with no further conditions, or else its highest. */
export async function scoreColumn(db: Db, chosen: string): Promise<ScoreColumn> {
  const { scores, read } = await approvedScores(db);
  const run = read(chosen);
  const wanted = run.conditions.map(nameKey);
  const matching = scores.filter(
    ({ benchmark, conditions }) =>
      benchmark === run.benchmark && wanted.every((condition) => conditions.map(nameKey).includes(condition)),
  );
  const shown = [...groupBy(matching, ({ modelId }) => modelId).values()].map(
    (own) => own.find(({ conditions }) => conditions.length === wanted.length) ?? maxBy(own, ({ value }) => value),
  );
  return { ...run, byModel: new Map(shown.map((score) => [score.modelId, score])) };
}
