import { chunk } from 'es-toolkit';
import { createUser } from '@/lib/auth/users';
import type { Context } from '@/lib/context/context';
import { sha256 } from '@/lib/core/ids';
import { DAY, fromNow } from '@/lib/core/time';
import { insertRows } from '@/lib/db/insert-rows';
import { execute, raw, select, sql } from '@/lib/db/sql';
import { preparePassages } from '@/lib/search/prepare-passages';
import { updateTermStats } from '@/lib/search/term-stats';
import { ensureVectorIndex } from '@/lib/search/vector-index';
import { PASSWORD } from '@/tests/support/server';
import { generateArticle, generateVector, lengthOf } from './generate';

export const VECTOR_MODEL = 'openai:generated';
const SOURCES = 200;
const ARTICLES_A_DAY = 400;
const BATCH = 2000;
const ARTICLES_PER_MODEL = 500;
/** Three of each four articles begin a story, but in each 400 one story has 20 reports. */
export const storyOf = (number: number): number =>
  Math.floor((number % 400 < 20 ? number - (number % 400) : number) * 0.75);

/** The 9 leaves room for older copies. */
export const idOf = (kind: string, number: number): string => `${kind}9${String(number).padStart(17, '0')}`;

async function seedArticles({ db }: Context, numbers: number[], size: number): Promise<void> {
  const rows = numbers.map((number) => {
    const { title, text } = generateArticle(number, storyOf(number), lengthOf(number));
    const at = fromNow(((number - size) / ARTICLES_A_DAY) * DAY);
    const id = idOf('a', number);
    const revisionId = idOf('r', number);
    const times = { publishedAt: at, firstSeenAt: at, rankedAt: at };
    return {
      article: {
        id,
        revisionId,
        title,
        excerpt: text.slice(0, 250),
        sourceId: idOf('s', number % SOURCES),
        storyId: idOf('t', storyOf(number)),
        url: `https://news.example/${number}`,
        urlKey: sha256(id),
        itemKeys: {},
        tier: 'external',
        signals: [],
        injectionFlags: [],
        ...times,
      },
      revision: {
        id: revisionId,
        articleId: id,
        number: 1,
        origin: 'entry' as const,
        isEdit: false,
        textKey: '',
        title,
        text,
      },
    };
  });
  await db.story.createMany({ data: rows.map(({ article }) => ({ id: article.storyId })), skipDuplicates: true });
  const articles = rows.map(({ article }) => article);
  const revisions = rows.map(({ revision }) => revision);
  const passages = preparePassages(revisions).flat();
  const passageRows = passages.map(({ distinct, vector, ...passage }) => ({ ...passage, terms: vector }));
  await execute(db, insertRows('articles', articles));
  await execute(db, insertRows('revisions', revisions));
  await execute(db, insertRows('passages', passageRows));
  await updateTermStats(db, passages, []);
  const vectors = passages.map(({ text }) => JSON.stringify(generateVector(text)));
  await execute(
    db,
    sql`INSERT INTO passage_vectors SELECT id, ${VECTOR_MODEL}, v::vector FROM unnest(${passages.map(({ id }) => id)}::text[], ${vectors}::text[]) AS given (id, v)`,
  );
}

/** A model for each 500 articles, with five approved facts and five that wait. It adds those that are missing. */
async function seedFacts({ db }: Context, size: number): Promise<void> {
  const fields = ['context_window', 'max_output_tokens', 'input_price', 'output_price', 'parameters'];
  const { id: userId } = await db.user.findFirstOrThrow();
  const models = [...Array(size / ARTICLES_PER_MODEL).keys()].slice(await db.entity.count());
  const facts = models.flatMap((model) =>
    Array.from({ length: 10 }, (_, place) => {
      const number = 10 * model + place;
      return { id: idOf('p', number), number, approved: place < 5 };
    }),
  );
  await db.entity.createMany({
    data: models.map((number) => ({
      id: idOf('m', number),
      name: `Model ${number}`,
      publicName: `Model ${number}`,
      kind: 'model',
    })),
  });
  // One hot name is in a tenth of all articles, and the others share the rest.
  await execute(
    db,
    sql`INSERT INTO mentions (key, article_id, entity_id, at, in_title, is_public)
        SELECT '', id, 'm9' || lpad((CASE WHEN n % 10 = 0 THEN 0 ELSE n % ${size / ARTICLES_PER_MODEL} END)::text, 17, '0'), ranked_at, n % 3 = 0, true
        FROM articles, LATERAL (SELECT substr(id, 3)::int AS n) numbered
        WHERE id LIKE 'a_000%' AND NOT EXISTS (SELECT FROM mentions WHERE article_id = id)`,
  );
  await db.proposal.createMany({
    data: facts.map(({ id, number, approved }) => ({
      id,
      modelId: idOf('m', Math.floor(number / 10)),
      field: fields[number % 5],
      qualifier: '',
      value: 1 + number,
      factKey: id,
      sourceId: idOf('s', number % 20),
      asOf: new Date(),
      status: approved ? 'approved' : 'pending',
      present: approved,
      isPublic: true,
      publicAsOf: new Date(),
      publicPresent: approved,
    })),
  });
  await db.evidence.createMany({
    data: facts.map(({ id, number, approved }) => ({
      proposalId: id,
      revisionId: idOf('r', number),
      quote: generateArticle(number, storyOf(number), 1).text,
      reviewed: approved,
    })),
  });
  await db.decision.createMany({
    data: facts
      .filter(({ approved }) => approved)
      .map(({ id }) => ({ id, proposalId: id, verdict: 'approved', userId })),
  });
}

/** Making it once is far quicker than keeping it up. */
async function withoutKeywordIndex({ db }: Context, fill: () => Promise<void>): Promise<void> {
  await execute(db, sql`DROP INDEX passages_terms_idx`);
  await fill();
  await execute(db, sql`CREATE INDEX passages_terms_idx ON passages USING GIN (terms)`);
}

const COPIED_IDS = {
  stories: ['id'],
  articles: ['id', 'revision_id', 'story_id', 'url_key'],
  revisions: ['id', 'article_id'],
  passages: ['id', 'article_id', 'revision_id'],
};

/** Adds nine older copies of the generated articles. They have no vectors, whose index would take hours on a small machine. */
export async function growTenfold(context: Context, size: number): Promise<void> {
  const { db } = context;
  async function copy(table: string, ids: string[]): Promise<void> {
    const columns = await select<{ name: string; type: string }>(
      db,
      sql`SELECT column_name::text AS name, udt_name::text AS type FROM information_schema.columns
          WHERE table_schema = current_schema() AND table_name = ${table} AND is_generated = 'NEVER' AND is_identity = 'NO'
            AND coalesce(column_default, '') NOT LIKE 'nextval%'`,
    );
    const values = columns.map(({ name, type }) => {
      if (ids.includes(name)) return `overlay(${name} PLACING copy::text FROM 2 FOR 1)`;
      return type === 'timestamptz' ? `${name} - (9 - copy) * interval '${size / ARTICLES_A_DAY} days'` : name;
    });
    await execute(
      db,
      raw(`INSERT INTO ${table} (${columns.map(({ name }) => name)})
           SELECT ${values} FROM generate_series(0, 8) copy, LATERAL (SELECT * FROM ${table} WHERE id LIKE '_9000%' AND copy >= 0 OFFSET 0) generated`),
    );
  }
  await withoutKeywordIndex(context, async () => {
    for (const [table, ids] of Object.entries(COPIED_IDS)) await copy(table, ids);
  });
  await execute(db, sql`UPDATE term_stats SET count = 10 * count`);
  await seedFacts(context, 10 * size);
  await execute(db, sql`VACUUM ANALYZE`);
}

/** Fills a store directly, since the pipeline would take hours. Passages and their terms are made by the real code. */
export async function seedStore(context: Context, size: number): Promise<void> {
  const { db } = context;
  await createUser(db, { email: 'bench@example.org', role: 'admin', password: PASSWORD });
  const numbers = Array.from({ length: SOURCES }, (_, number) => number);
  await db.publisher.createMany({
    data: numbers.map((number) => ({ id: idOf('u', number), key: String(number), name: `Publisher ${number}` })),
  });
  await db.source.createMany({
    data: numbers.map((number) => ({
      id: idOf('s', number),
      publisherId: idOf('u', number),
      url: '',
      urlKey: String(number),
      format: 'import',
      visibility: 'public',
      weight: 1 + (number % 3),
      topic: `Topic ${number % 5}`,
    })),
  });

  await withoutKeywordIndex(context, async () => {
    for (const batch of chunk([...Array(size).keys()], BATCH)) await seedArticles(context, batch, size);
  });
  await seedFacts(context, size);
  await ensureVectorIndex(context, VECTOR_MODEL, 384);
  await execute(db, sql`VACUUM ANALYZE`);
}
