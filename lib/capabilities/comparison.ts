import { uniq, uniqBy } from 'es-toolkit';
import { groupBy, idsOf } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { resolveEntityId } from '@/lib/entities/entities';
import { type ApprovedFact, byField, type KnownModel, knownModels } from './approved-facts';
import { FIELD_NAMES, FIELDS } from './fields';
import { isSellers, offersAmong } from './offers';
import { approvedScores, type Score } from './scores';
import { showField } from './show-value';
import { slotOf } from './slots';
import { standard } from './table';

export const MAX_COMPARED = 12;
/** More than can be compared, so that a reader can tick freely and narrow down afterwards. */
const MAX_TICKED = 100;

export interface ComparedRow<Cell> {
  label: string;
  /** One for each model. */
  cells: Cell[];
}

export interface Sellers {
  count: number;
  /** The values of the seller with the lowest input price. */
  cheapest: ApprovedFact[];
}

export interface ModelComparison {
  models: KnownModel[];
  values: ComparedRow<ApprovedFact | undefined>[];
  /** The benchmarks that most of the models have come first. */
  scores: ComparedRow<Score[]>[];
  sellers: (Sellers | undefined)[];
}

/** The models of the table that a list of ids names, in its order. A merged model stands for the one that it joined. */
export async function tickedModels(db: Db, list = ''): Promise<{ id: string; name: string }[]> {
  const given = uniq(list.split(',').filter((id) => /^\w+$/.test(id))).slice(0, MAX_TICKED);
  if (given.length === 0) return [];
  const merged = idsOf(
    await db.entity.findMany({ where: { id: { in: given }, mergedInto: { not: null } }, select: { id: true } }),
  );
  const ids = await Promise.all(given.map(async (id) => (merged.includes(id) ? resolveEntityId(db, id) : id)));
  return select(
    db,
    sql`SELECT m.id, m.name FROM entities m WHERE m.id = ANY(${ids}::text[])
      AND EXISTS (SELECT FROM proposals WHERE model_id = m.id AND present) ORDER BY array_position(${ids}::text[], m.id)`,
  );
}

/** Only its quote tells a seller's value from one of the maker's tiers. */
async function withQuotes(
  db: Db,
  facts: ApprovedFact[],
): Promise<(ApprovedFact & { evidence: { quote: string }[] })[]> {
  const quotes = await select<{ id: string; quote: string }>(
    db,
    sql`SELECT proposal_id AS id, quote FROM evidence WHERE reviewed AND proposal_id = ANY(${idsOf(facts)}::text[])`,
  );
  const byFact = groupBy(quotes, ({ id }) => id);
  return facts.map((fact) => ({ ...fact, evidence: byFact.get(fact.id) ?? [] }));
}

/** A row for each standard value, and for each of the makers' own tiers. */
function valueRows(models: KnownModel[], tiers: ApprovedFact[]): ModelComparison['values'] {
  const slots = byField(uniqBy(tiers, slotOf));
  const rows = FIELD_NAMES.flatMap((field) => [
    { label: FIELDS[field].label, cells: models.map((model) => standard(model, field)) },
    ...slots
      .filter((slot) => slot.field === field)
      .map((slot) => ({
        label: showField(slot),
        cells: models.map(({ id }) => tiers.find((fact) => fact.modelId === id && slotOf(fact) === slotOf(slot))),
      })),
  ]);
  return rows.filter(({ cells }) => cells.some(Boolean));
}

function scoreRows(modelIds: string[], all: Score[]): ModelComparison['scores'] {
  const scores = all
    .filter(({ modelId }) => modelIds.includes(modelId))
    .sort((a, b) => a.conditions.join().localeCompare(b.conditions.join()));
  const filled = ({ cells }: ComparedRow<Score[]>): number => cells.filter((cell) => cell.length > 0).length;
  return [...groupBy(scores, ({ benchmark }) => benchmark)]
    .map(([label, own]) => ({ label, cells: modelIds.map((id) => own.filter(({ modelId }) => modelId === id)) }))
    .sort((a, b) => filled(b) - filled(a) || a.label.localeCompare(b.label));
}

/** Models side by side. All of a model's sellers are summed up in one cell. */
export async function compareModels(db: Db, modelIds: string[]): Promise<ModelComparison> {
  const models = await knownModels(db, modelIds);
  const qualified = await withQuotes(
    db,
    models.flatMap(({ facts }) => facts).filter(({ field, qualifier }) => qualifier && field !== 'benchmark'),
  );
  return {
    models,
    values: valueRows(
      models,
      qualified.filter((fact) => !isSellers(fact)),
    ),
    scores: scoreRows(idsOf(models), (await approvedScores(db)).scores),
    sellers: models.map(({ id }) => {
      const offers = offersAmong(qualified.filter(({ modelId }) => modelId === id));
      return offers[0] && { count: offers.length, cheapest: offers[0][1] };
    }),
  };
}
