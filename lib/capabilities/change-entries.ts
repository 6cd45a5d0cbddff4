// What readers are told of changes. A bulk approval is one entry, however many values it holds, and so is its undo.
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { untilNextEvent } from '@/lib/events/until-next-event';
import { plural } from '@/lib/text/strings';
import { asSanitized, type SanitizedText } from '@/lib/trust/sanitize-content';
import {
  BULK_ID,
  type ChangeFilter,
  changesByModel,
  decisionsMatching,
  type FactChange,
  IS_NEWS,
  recentChanges,
} from './changes';
import type { EvidenceView } from './evidence';
import { modelsWithMembersValues } from './present-values';

export interface ChangeEntry {
  /** The decision's, or the bulk decision's. */
  id: string;
  at: Date;
  /** Null for a single value. */
  bulk: { values: number; models: number; isUndo: boolean } | null;
  /** The one change, or a few of a bulk decision's, those to a standing value first. */
  changes: FactChange[];
}

/** An entry in words. */
export interface ChangeLine {
  id: string;
  at: Date;
  title: SanitizedText;
  words: SanitizedText;
  path: string;
  /** Of a single value, or of the newest among a model's. */
  evidence: EvidenceView | null;
  /** Those that its words rest on. */
  revisionIds: string[];
}

const MODELS_NAMED = 3;
/** More than are named, so that some are left after a reader's mutes. */
const MODELS_READ = 12;
const VALUES_READ_PER_MODEL = 3;

interface EntryRow {
  id: string;
  at: Date;
  values: number;
  models: number;
  isUndo: boolean;
  /** For each of a few models, some of its decisions' ids, with spaces between them. */
  sampleIds: string[];
}

/** With `onlyNews`, a bulk decision is listed for the news in it, and still counted whole. */
function entryRows(db: Db, { limit, offset = 0, onlyNews, ...filter }: ChangeFilter): Promise<EntryRow[]> {
  return select(
    db,
    sql`SELECT entry AS id, max(at) AS at, sum(size)::int AS values, count(*)::int AS models, bool_or(is_undo) AS "isUndo",
        (array_agg(array_to_string(ids[1:${VALUES_READ_PER_MODEL}::int], ' ') ORDER BY is_update DESC, model_id DESC)
          FILTER (WHERE ids IS NOT NULL))[1:${MODELS_READ}::int] AS "sampleIds"
      FROM (
        SELECT coalesce(${BULK_ID}, d.id) AS entry, p.model_id, max(d.id) AS last_id, max(d.created_at) AS at,
          count(*) AS size, bool_or(d.verdict = 'withdrawn') AS is_undo, bool_or(d.previous_id IS NOT NULL) AS is_update,
          array_agg(d.id ORDER BY d.previous_id IS NULL, p.qualifier, d.id)
            FILTER (WHERE ${onlyNews ? IS_NEWS : sql`true`}) AS ids
        ${decisionsMatching(filter)} GROUP BY 1, 2) by_model
      GROUP BY entry HAVING count(ids) > 0 ORDER BY max(last_id) DESC LIMIT ${limit} OFFSET ${offset}`,
  );
}

/** Newest first. The limit counts entries. */
export async function changeEntries(db: Db, filter: ChangeFilter): Promise<ChangeEntry[]> {
  const rows = await entryRows(db, filter);
  const sampleOf = ({ sampleIds }: EntryRow): string[] => sampleIds.flatMap((ids) => ids.split(' '));
  const ids = rows.flatMap(sampleOf);
  const changes = ids.length > 0 ? await recentChanges(db, { ids, limit: ids.length }) : [];
  const changesById = new Map(changes.map((change) => [change.id, change]));
  return rows.map((row) => {
    const { id, at, values, models, isUndo } = row;
    return {
      id,
      at,
      bulk: values > 1 ? { values, models, isUndo } : null,
      changes: sampleOf(row).flatMap((decisionId) => changesById.get(decisionId) ?? []),
    };
  });
}

const bulkPath = (id: string): string => `/capabilities/changes?bulk=${id}`;

export function lineOfChange({ id, at, model, modelId, words, evidence }: FactChange): ChangeLine {
  const revisionIds = evidence ? [evidence.revisionId] : [];
  return { id, at, title: model, words, path: `/capabilities/${modelId}`, evidence, revisionIds };
}

/** It names a few models, and says how their standing values changed. */
function linesOfBulk({ id, at, bulk, changes }: ChangeEntry): ChangeLine[] {
  if (!bulk || changes.length === 0) return [];
  const named = changesByModel(changes.toReversed()).slice(0, MODELS_NAMED);
  const names = named.map(({ model, words, isUpdate }) =>
    !bulk.isUndo && (isUpdate || bulk.models === 1) ? `${model} (${words})` : model,
  );
  const others = bulk.models > named.length ? ` and ${plural(bulk.models - named.length, 'other')}` : '';
  const size = `${plural(bulk.values, 'value')} for ${plural(bulk.models, 'model')}`;
  const title = bulk.isUndo ? `The approval of ${size} was undone` : `${size} were approved at once`;
  return [
    {
      id,
      at,
      title: asSanitized(title),
      words: asSanitized(names.join(', ') + others),
      path: bulkPath(id),
      evidence: null,
      revisionIds: [...new Set(changes.flatMap(({ evidence }) => evidence?.revisionId ?? []))],
    },
  ];
}

/** The public list: a line for each entry. */
export const listedChanges = untilNextEvent(async (db: Db, window: Pick<ChangeFilter, 'limit' | 'offset'>) =>
  (await changeEntries(db, window)).flatMap((entry) =>
    entry.bulk ? linesOfBulk(entry) : entry.changes.map(lineOfChange),
  ),
);

/** For a summary: a line for each bulk decision, and then one for each model's single changes. */
export function summariseChanges(entries: readonly ChangeEntry[]): ChangeLine[] {
  const singles = entries.flatMap(({ bulk, changes }) => (bulk ? [] : changes));
  return [...entries.flatMap(linesOfBulk), ...changesByModel(singles).map(lineOfChange)];
}

/** The paths of the lines that may say more to members than to visitors. */
export async function pathsWithMembersValues(db: Db): Promise<string[]> {
  const modelIds = await modelsWithMembersValues(db);
  const bulks = await select<{ id: string | null }>(
    db,
    sql`SELECT DISTINCT ${BULK_ID} AS id FROM decisions d JOIN proposals p ON p.id = d.proposal_id
      WHERE p.model_id = ANY(${modelIds}::text[])`,
  );
  return [...modelIds.map((id) => `/capabilities/${id}`), ...bulks.flatMap(({ id }) => (id ? bulkPath(id) : []))];
}
