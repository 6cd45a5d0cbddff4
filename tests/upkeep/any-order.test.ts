import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { verifyArchive } from '@/lib/archive/verify-archive';
import { viewOriginal } from '@/lib/archive/view-original';
import { sha256 } from '@/lib/core/ids';
import { crawlSource } from '@/lib/ingest/crawl-source';
import { addSource } from '@/lib/sources/manage-sources';
import { backUp } from '@/lib/upkeep/backup/back-up';
import { restore } from '@/lib/upkeep/backup/restore';
import { eraseArticle, eraseOriginal, eraseSource } from '@/lib/upkeep/erase';
import { rebuild } from '@/lib/upkeep/rebuild';
import { useSite } from '../support/crawling';
import { openDesk, signedIn } from '../support/desk';
import { columnsHolding } from '../support/search-everywhere';
import { rss } from '../support/site';
import { madeUpWords } from '../support/stories';

const site = useSite();

// Few sources, entries and texts, so that most bytes are shared and most entries are edited.
const place = { source: fc.nat(2), entry: fc.nat(2), text: fc.nat(4) };
const step = (kind, weight) => ({ weight, arbitrary: fc.record({ kind: fc.constant(kind), ...place }) });
const steps = fc.array(
  fc.oneof(
    step('publish', 20),
    step('article', 3),
    step('original', 3),
    step('source', 1),
    step('rebuild', 1),
    step('restore', 1),
  ),
  { minLength: 30, maxLength: 30 },
);

const wordOf = (text) => madeUpWords(`text ${text}`, 1);
const bodyOf = (text) => `<p>The report says ${wordOf(text)}.</p>`;
const titleOf = (key) => madeUpWords(`title ${key}`, 1);

/** Takes each step on a real desk and on a plain model of what it should hold: the texts of each entry, first to last. */
async function play(script) {
  let desk = await openDesk();
  const erasure = { userId: (await signedIn(desk, 'admin')).id, reason: 'Asked for.' };
  const [held, ids, feeds, erased] = [new Map(), new Map(), new Map(), new Set()];
  const drop = (key) => (held.delete(key), erased.add(key));

  const actions = {
    async publish({ source, entry, text }, key) {
      if (erased.has(`source ${source}`)) return;
      const item = {
        title: titleOf(key),
        link: `${site.url}/${source}`,
        guid: `entry-${entry}`,
        content: bodyOf(text),
      };
      const entries = new Map(feeds.get(source)).set(entry, { ...item, link: `${item.link}/${entry}` });
      feeds.set(source, entries);
      const url = site.put(`/feed-${source}`, rss([...entries.values()]));
      if (!ids.has(source)) ids.set(source, (await addSource(desk, { url, fullText: false })).source.id);
      await crawlSource(desk, ids.get(source));
      if (erased.has(key) || erased.has(`text ${text}`) || held.get(key)?.at(-1) === text) return;
      held.set(key, [...(held.get(key) ?? []), text]);
    },
    async article(_, key) {
      if (!held.has(key)) return;
      await eraseArticle(
        desk,
        (await desk.db.article.findFirstOrThrow({ where: { title: titleOf(key) } })).id,
        erasure,
      );
      drop(key);
    },
    async original({ text }) {
      if (![...held.values()].flat().includes(text)) return;
      await eraseOriginal(desk, sha256(bodyOf(text)), erasure);
      erased.add(`text ${text}`);
      for (const [key, texts] of held)
        if (texts.at(-1) === text) drop(key);
        else
          held.set(
            key,
            texts.filter((other) => other !== text),
          );
    },
    async source({ source }) {
      if (!ids.has(source) || erased.has(`source ${source}`)) return;
      await eraseSource(desk, ids.get(source), erasure);
      erased.add(`source ${source}`);
      for (const key of held.keys()) if (key.startsWith(`${source}/`)) drop(key);
    },
    rebuild: () => rebuild(desk, {}),
    async restore() {
      const [old, file] = [desk, join(desk.env.BROADSHEET_DATA_DIR, 'copy.gz')];
      await backUp(old, file);
      desk = await openDesk();
      await restore(desk, file).finally(old.close);
    },
  };

  try {
    for (const one of script) await actions[one.kind](one, `${one.source}/${one.entry}`);
    await desk.settle();
    const articles = await desk.db.article.findMany({ include: { revisions: { orderBy: { number: 'asc' } } } });
    expect(
      new Map(articles.map(({ title, revisions }) => [title, revisions.map(({ archiveUid }) => archiveUid)])),
    ).toEqual(new Map([...held].map(([key, texts]) => [titleOf(key), texts.map((text) => sha256(bodyOf(text)))])));
    for (let text = 0; text <= 4; text += 1)
      if ([...held.values()].flat().includes(text))
        expect(Buffer.from((await viewOriginal(desk.db, sha256(bodyOf(text)))).content).toString()).toBe(bodyOf(text));
      else expect(await columnsHolding(desk, wordOf(text))).toEqual([]);
    for (const key of [...erased].filter((name) => name.includes('/')))
      expect(await columnsHolding(desk, titleOf(key))).toEqual([]);
    expect((await verifyArchive(desk.db)).faults).toEqual([]);
  } finally {
    await desk.close();
  }
}

it('keeps what was not named and nothing that was, in any order of following, editing, erasing, rebuilding and restoring', async () => {
  await fc.assert(fc.asyncProperty(steps, play), { seed: 7, numRuns: 4, endOnFailure: true });
}, 900_000);
