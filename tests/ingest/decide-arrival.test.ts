import { describe, expect, it } from 'vitest';
import { NO_CHURN } from '@/lib/articles/churn';
import { RevisionOrigin } from '@/lib/db/generated/enums';
import { decideArrival } from '@/lib/ingest/decide-arrival';
import { fetchPage } from '@/lib/ingest/fetch-page';
import { addByHand } from '@/lib/upkeep/add-by-hand';
import { page, prose, useSite } from '../support/crawling';
import { useDesk } from '../support/desk';

const keysOf = (words) => ({ url: 'u', guid: null, title: 't', author: 'a', date: null, content: words });

/** What `words` do to an article that says "old", and whose last item had the same bytes as `lastWords`. */
function decide(present, origin, words, { lastWords = 'old', ...more } = {}) {
  const known = present && {
    keys: { ...keysOf(lastWords), body: lastWords, archived: true },
    churn: NO_CHURN,
    current: { origin: present, textKey: 'old', archiveUid: 'old', selector: null },
  };
  const item = { url: 'https://forum.example/1', author: 'boss' };
  const source = { kind: 'publication' };
  const arrival = { item, source, keys: keysOf(words), origin, known, isByHand: origin === 'import', ...more };
  const effect = decideArrival(arrival, { content: { bodyKey: words, textKey: words }, compared: null });
  return effect.as ?? effect.action;
}

/** By the origin of the present text, then of the arrival: what other words do, and what the same words do. */
const PAIRS = {
  entry: { entry: 'edit ignore', page: 'text amend', watch: 'text amend', import: 'text amend' },
  page: { entry: 'record ignore', page: 'edit ignore', watch: 'text amend', import: 'text amend' },
  watch: { entry: 'text amend', page: 'text amend', watch: 'news ignore', import: 'text amend' },
  import: { entry: 'ignore ignore', page: 'ignore ignore', watch: 'ignore ignore', import: 'edit ignore' },
};

describe.each(Object.values(RevisionOrigin))('an arrival by %s', (origin) => {
  it('creates an article that is not known', () => expect(decide(null, origin, 'new')).toBe('create'));

  it.each(Object.values(RevisionOrigin))('over a text by %s', (present) => {
    expect(`${decide(present, origin, 'new')} ${decide(present, origin, 'old')}`).toBe(PAIRS[present][origin]);
  });
});

it('takes a text that was imported before, once a page has come between', () => {
  expect(decide('page', 'import', 'new', { lastWords: 'new' })).toBe('text');
});

it('lets a page that a person asks for replace an import', () => {
  expect(decide('import', 'page', 'new', { isByHand: true })).toBe('text');
});

it("lets a trusted member's post replace its page", () => {
  const source = { kind: 'community', url: 'https://forum.example/', roster: { boss: 'owner' }, collaborators: [] };
  expect(decide('page', 'entry', 'old', { source })).toBe('text');
});

describe('text that is pasted over a fetched page', () => {
  const desk = useDesk();
  const site = useSite();

  it('replaces the teaser, and outlasts a later check of the page', async () => {
    const url = site.put('/deal', page(prose('a teaser')));
    const { articleId } = await addByHand(desk, { url });
    await addByHand(desk, { url, text: 'The seller is Sanderling.' });
    const stored = () =>
      desk.db.article.findUnique({ where: { id: articleId }, include: { revisions: { orderBy: { number: 'asc' } } } });
    expect(await stored()).toMatchObject({ nextCheckAt: null, editedAt: null });
    await fetchPage(desk, articleId);
    expect((await stored()).revisions).toMatchObject([{ origin: 'page' }, { text: 'The seller is Sanderling.' }]);
  });
});
