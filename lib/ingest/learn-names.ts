// Learns plain names from the archive. Only the words that new articles capitalise are judged, each on a bounded
// number of its uses, so the cost follows the new articles and not the size of the archive.
import { chunk } from 'es-toolkit';
import { NAMED_PUBLISHER_ID } from '@/lib/articles/named-publisher';
import type { Context } from '@/lib/context/context';
import { groupBy } from '@/lib/core/collections';
import { MINUTE } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { lock } from '@/lib/db/locks';
import { select, sql } from '@/lib/db/sql';
import { type Audience, AUDIENCES } from '@/lib/db/visitors/audience';
import { KEY_PREFIX } from '@/lib/entities/aliases';
import { hiddenAmong } from '@/lib/entities/hidden-names';
import { isOrdinary, LEAST_PUBLISHERS, type PublishedUse, spellingAsName } from '@/lib/entities/judge-names';
import { learnName } from '@/lib/entities/learn-name';
import { recordMentions } from '@/lib/entities/record-mentions';
import { recordNameUses } from '@/lib/entities/record-name-uses';
import { waitWhileCrawlsFlood } from '@/lib/queue/job-table';
import type { JobHandler } from '@/lib/queue/jobs';
import { within } from '@/lib/search/scope';
import { nameKey } from '@/lib/text/names/name-key';
import { termsOf } from '@/lib/text/terms';

/** A word is judged on this many of its newest uses, and of the newest passages that hold it. */
const EVIDENCE_READ = 100;
const KEYS_PER_STEP = 300;
const ARTICLES_PER_STEP = 50;
const NAMES_PER_STEP = 25;

/** Copies of one wire text count once. */
function usesOf(db: Db, keys: string[]): Promise<PublishedUse[]> {
  return select(
    db,
    sql`SELECT u.key, u.written, u.is_inside AS "isInside", u.ends_phrase AS "endsPhrase",
        coalesce(${NAMED_PUBLISHER_ID}, s.publisher_id) AS "publisherId"
      FROM unnest(${keys}::text[]) wanted,
        LATERAL (SELECT *, count(*) OVER () AS uses, bool_or(is_inside) OVER () AS is_ever_inside
          FROM (SELECT * FROM name_uses WHERE key = wanted ORDER BY article_id DESC LIMIT ${EVIDENCE_READ}) newest) u
        JOIN articles a ON a.id = u.article_id JOIN sources s ON s.id = a.source_id
      WHERE uses >= ${LEAST_PUBLISHERS} AND is_ever_inside AND a.copy_of IS NULL ORDER BY u.key, u.written`,
  );
}

async function passagesHolding(db: Db, written: string): Promise<string[]> {
  const required = termsOf(written);
  if (required.length === 0) return [];
  const passages = await select<{ text: string }>(
    db,
    sql`SELECT a.title || E'\n' || found.text AS text
      FROM (SELECT p.article_id, p.text FROM passages p WHERE ${within({ required })}
        ORDER BY p.id DESC LIMIT ${EVIDENCE_READ}) found JOIN articles a ON a.id = found.article_id`,
  );
  return passages.map(({ text }) => text);
}

/** Those of the keys that are names by the articles that this `db` has, each in its usual spelling. */
export async function namesAmong(db: Db, keys: string[]): Promise<string[]> {
  const names: string[] = [];
  for (const some of chunk(keys, KEYS_PER_STEP))
    for (const uses of groupBy(await usesOf(db, some), ({ key }) => key).values()) {
      const written = spellingAsName(uses);
      if (written && !(await isOrdinary(written, await passagesHolding(db, written)))) names.push(written);
    }
  return names;
}

/** The keys that some article still uses, and that are neither hidden nor known to this audience as any kind of name. */
async function unknownAmong(db: Db, keys: string[], audience: Audience): Promise<string[]> {
  const unknown = await select<{ key: string }>(
    db,
    sql`SELECT wanted AS key FROM unnest(${keys}::text[]) wanted
      WHERE (SELECT true FROM name_uses WHERE key = wanted LIMIT 1) AND (SELECT true FROM entity_aliases
        WHERE key = ANY(ARRAY[wanted, ${KEY_PREFIX.organisation} || wanted, ${KEY_PREFIX.name} || wanted])
          AND ${audience === 'visitors' ? sql`public_origin` : sql`origin`} <> 'proposal' LIMIT 1) IS NULL`,
  );
  const hidden = await hiddenAmong(db, keys);
  return unknown.map(({ key }) => key).filter((key) => !hidden.has(key));
}

async function learnFor(context: Context, keys: string[], audience: Audience): Promise<void> {
  const { db, visitorsDb, transaction, queue, events } = context;
  const judged = await namesAmong(audience === 'visitors' ? visitorsDb : db, await unknownAmong(db, keys, audience));
  for (const names of chunk(judged, NAMES_PER_STEP))
    await transaction(async (tx) => {
      await lock(tx, 'proposals');
      // A reviewer or an erasure may have come between.
      const unknown = await unknownAmong(tx, names.map(nameKey), audience);
      const entityIds: string[] = [];
      for (const name of names.filter((name) => unknown.includes(nameKey(name))))
        entityIds.push(await learnName(tx, { kind: 'name', name }, 'rules', audience));
      await queue.send(tx, 'mentions', [{ entityIds }]);
      events.record(
        tx,
        entityIds.map((subjectId) => ({ kind: 'entity_changed', subjectId })),
      );
    });
}

/** Learns the names that these articles bring to enough publishers, and has earlier articles searched for them. */
async function learnPlainNames(context: Context, articleIds: string[]): Promise<void> {
  const keys = { visitors: new Set<string>(), members: new Set<string>() };
  for (const some of chunk(articleIds, ARTICLES_PER_STEP)) {
    const used = await recordNameUses(context, some);
    for (const audience of AUDIENCES) for (const key of used[audience]) keys[audience].add(key);
  }
  await learnFor(context, [...keys.visitors], 'visitors');
  // Without a members' source, members have no evidence that visitors lack.
  if (await context.db.source.findFirst({ where: { visibility: 'members' }, select: { id: true } }))
    await learnFor(context, [...keys.members], 'members');
}

export const NAMES_JOB: JobHandler<'names', Context> = {
  concurrency: 1,
  batch: 20,
  async run(context, jobs, signal) {
    await waitWhileCrawlsFlood(context.db, MINUTE, signal);
    await learnPlainNames(
      context,
      jobs.flatMap(({ articleIds }) => articleIds),
    );
    // The search for a new name reads only its newest passages, and an upgraded archive may hold many more.
    const upgraded = jobs.flatMap(({ articleIds, isUpgrade }) => (isUpgrade ? articleIds : []));
    for (const some of chunk(upgraded, ARTICLES_PER_STEP)) await recordMentions(context, some);
  },
};
