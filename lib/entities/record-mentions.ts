import { uniq, uniqBy, xorBy } from 'es-toolkit';
import { currentTexts, STAMP, unchanged } from '@/lib/articles/revision-texts';
import type { Context } from '@/lib/context/context';
import type { Db } from '@/lib/db/client';
import { lock } from '@/lib/db/locks';
import { select, sql } from '@/lib/db/sql';
import { type Audience, AUDIENCE_OF_SOURCE } from '@/lib/db/visitors/audience';
import { nameKey } from '@/lib/text/names/name-key';
import { aliasKey } from './aliases';
import { dropMentions, entitiesOf, forgetUnnamed, type MentionRow, RETURNING_MENTIONS } from './derived';
import { findNamedByAudience } from './find-mentions';
import { findPlainNames, type FoundName } from './find-plain-names';
import { hiddenAmong } from './hidden-names';
import { type Introduction, modelsIntroduced, OPENING_READ } from './introductions';
import { findAlias, learnModel } from './learn-name';

/** A name that first comes later than this is not what an article is about. */
const TEXT_READ = 20_000;

interface ArticleText {
  articleId: string;
  title: string;
  text: string;
  stamp: string;
  audience: Audience;
}

interface FoundMention {
  article: string;
  key: string;
  titled: boolean;
  public: boolean;
}

function loadTexts(db: Db, articleIds: readonly string[], length: number): Promise<ArticleText[]> {
  return select(
    db,
    sql`SELECT a.id AS "articleId", r.title, left(r.text, ${length}::int) AS text, ${STAMP} AS stamp,
        ${AUDIENCE_OF_SOURCE} AS audience
      FROM ${currentTexts(articleIds)} ORDER BY a.id`,
  );
}

/** Takes the lock, and gives those that are as they were when they were read. */
async function lockUnchanged<T extends ArticleText>(tx: Db, articles: T[]): Promise<T[]> {
  await lock(tx, 'proposals');
  return unchanged(tx, articles);
}

function insertMentions(tx: Db, rows: FoundMention[]): Promise<MentionRow[]> {
  return select(
    tx,
    sql`INSERT INTO mentions (article_id, entity_id, key, in_title, is_public, at)
      SELECT a.id, entity_id, key, titled, public, a.ranked_at
      FROM json_to_recordset(${JSON.stringify(rows)}::json) AS found (article text, key text, titled bool, public bool)
      JOIN entity_aliases USING (key) JOIN articles a ON a.id = article ON CONFLICT DO NOTHING ${RETURNING_MENTIONS}`,
  );
}

/** Whether an introduction tells this audience a name that they lack, or the first maker of a model. */
async function isNews(
  tx: Db,
  { name, maker }: Pick<Introduction, 'name' | 'maker'>,
  audience: Audience,
): Promise<boolean> {
  const model = await findAlias(tx, nameKey(name), audience);
  if (!model || model.origin === 'proposal') return true;
  if (!maker) return false;
  if (!(await findAlias(tx, aliasKey('organisation', maker), audience))) return true;
  return (await tx.entity.count({ where: { id: model.id, namedMakerId: null } })) > 0;
}

/** Learns the names that these articles introduce, by rules alone, and has earlier articles searched for them. */
export async function learnNamesFrom(
  { db, transaction, queue }: Context,
  articleIds: readonly string[],
): Promise<void> {
  const articles = (await loadTexts(db, articleIds, OPENING_READ))
    .map((article) => ({ ...article, names: modelsIntroduced(article.title, article.text) }))
    .filter(({ names }) => names.length > 0);
  if (articles.length === 0) return;
  await transaction(async (tx) => {
    for (const { articleId, title, names, audience } of await lockUnchanged(tx, articles))
      for (const { name, maker: named } of names) {
        const maker = named && (await hiddenAmong(tx, [nameKey(named)])).size === 0 ? named : undefined;
        if (!(await isNews(tx, { name, maker }, audience))) continue;
        const entityIds = await learnModel(tx, { kind: 'model', name, maker }, 'rules', audience);
        await insertMentions(tx, [
          { article: articleId, key: nameKey(name), titled: title.includes(name), public: audience === 'visitors' },
        ]);
        await queue.send(tx, 'mentions', [{ entityIds }], { once: true });
      }
  });
}

/** Members see what public names find in an article, and besides that what their own names find. */
function mentionsOf({ articleId, title }: ArticleText, inPublic: FoundName[], byMembers: FoundName[]): FoundMention[] {
  return uniqBy([...inPublic, ...byMembers], ({ id }) => id).map((named) => ({
    article: articleId,
    key: named.key,
    titled: named.start < title.length,
    public: inPublic.includes(named),
  }));
}

/** Records which known names the current text of each article holds. For `members`, the public mentions are left alone. */
export async function recordMentions(
  { db, transaction, events }: Context,
  articleIds: readonly string[],
  audience: Audience = 'visitors',
): Promise<void> {
  const articles = await loadTexts(db, articleIds, TEXT_READ);
  const named = await findNamedByAudience(
    db,
    articles.map(({ title, text }) => `${title}\n${text}`),
  );
  const plain = await findPlainNames(db, articles);
  const namesFor = (reader: Audience, place: number): FoundName[] => {
    const known = named[reader][place] ?? [];
    // Where a model or a lab is written, a plain name of the same words is that model or lab.
    const others = (plain[reader][place] ?? []).filter(
      ({ start, end }) => !known.some((one) => one.start === start && one.end === end),
    );
    return [...known, ...others].sort((a, b) => a.start - b.start);
  };
  const found = articles.map((article, place) => {
    const isPublic = audience === 'visitors' && article.audience === 'visitors';
    return {
      ...article,
      rows: mentionsOf(article, isPublic ? namesFor('visitors', place) : [], namesFor('members', place)),
    };
  });
  if (
    found.every(({ rows }) => rows.length === 0) &&
    !(await db.mention.findFirst({ where: { articleId: { in: [...articleIds] } } }))
  )
    return;
  await transaction(async (tx) => {
    const kept = await lockUnchanged(tx, found);
    const before = await dropMentions(
      tx,
      kept.map(({ articleId }) => articleId),
      audience,
    );
    const after = await insertMentions(
      tx,
      kept.flatMap(({ rows }) => rows),
    );
    await forgetUnnamed(tx, entitiesOf(before));
    const changed = xorBy(before, after, (mention) => JSON.stringify(mention));
    events.record(
      tx,
      uniq(changed.map(({ articleId }) => articleId)).map((subjectId) => ({ kind: 'article_changed', subjectId })),
    );
  });
}
