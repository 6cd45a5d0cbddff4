import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { authorsBriefing, briefingForApi } from '@/lib/briefings/authors-briefing';
import { changesFor } from '@/lib/briefings/briefing-draft';
import { itemsOf } from '@/lib/briefings/briefing-item';
import { saveDraft } from '@/lib/briefings/kept-drafts';
import { findBriefing, shareBriefing } from '@/lib/briefings/shared-briefings';
import { newId } from '@/lib/core/ids';
import { DAY, fromNow, HOUR } from '@/lib/core/time';
import { receiversRequest, sendBriefing } from '@/lib/delivery/send-briefing';
import { eraseArticle } from '@/lib/upkeep/erase';
import { startMailbox, startReceiver } from '../delivery/receivers';
import { signedIn, useDesk } from '../support/desk';
import { columnsHolding } from '../support/search-everywhere';
import { lone } from '../support/stories';

let mailbox, receiver, author;
beforeAll(async () => void ([mailbox, receiver] = await Promise.all([startMailbox(), startReceiver()])));
afterAll(() => Promise.all([mailbox.close(), receiver.close()]));
const desk = useDesk(() => mailbox.settings);
const week = { from: fromNow(-7 * DAY), to: fromNow(HOUR) };

beforeAll(() =>
  desk.import([
    ...['first', 'second', 'third', 'doomed'].map((subject) => lone(subject, subject, { visibility: 'public' })),
    lone('letter', 'zyzzscoop'),
  ]),
);
beforeEach(async () => void (author = await signedIn(desk, 'reader', newId())));

const opened = () => authorsBriefing(desk, author.id, week);
const about = (sections, subject) => itemsOf(sections).find(({ title }) => title.endsWith(subject));
async function edit(subject, change) {
  const { draft, sections } = await opened();
  await saveDraft(desk, author.id, changesFor(draft, about(sections, subject), change));
}

it("keeps an author's order, words and comments on the server, for them alone", async () => {
  const [, { items }] = (await opened()).edited;
  await edit(items[0].title, { place: 9 });
  await edit('first', { summary: 'In my own words.' });
  await edit('first', { comment: 'Watch this.' });
  const briefing = await opened();
  expect(briefing.edited[1].items.at(-1).id).toBe(items[0].id);
  expect((await briefingForApi(desk, briefing)).markdown).toMatch(/In my own words\. \[first\].*\n\n> Watch this\./);
  author = await signedIn(desk, 'reader', 'another');
  expect((await opened()).draft).toEqual({});
});

it("says which items rest on a members' source, and opens its link to visitors only without them", async () => {
  expect((await briefingForApi(desk, await opened())).markdown).toMatch(/\[letter\].*Rests on a members' source/);
  const closed = await shareBriefing(desk, author.id, week);
  expect(await findBriefing(desk.visitorsDb, closed.id)).toBeNull();

  await edit('zyzzscoop', { ticked: false });
  const { id } = await shareBriefing(desk, author.id, week);
  const seen = await findBriefing(desk.visitorsDb, id);
  expect(itemsOf(seen.sections)).toHaveLength(5);
  expect(JSON.stringify(seen)).not.toMatch(/zyzz/);

  const setVisibility = (visibility) =>
    desk.db.source.updateMany({
      where: { articles: { some: { title: { endsWith: 'third' } } } },
      data: { visibility },
    });
  await setVisibility('members');
  expect(await findBriefing(desk.visitorsDb, id)).toBeNull();
  await setVisibility('public');
});

it('links a source that has no address on the web to its page on this desk', async () => {
  const { id } = await desk.db.article.findFirstOrThrow({ where: { title: { endsWith: 'second' } } });
  await desk.db.article.update({ where: { id }, data: { url: 'mid:letter@example.org' } });
  expect((await briefingForApi(desk, await opened())).markdown).toMatch(
    new RegExp(`\\[second\\]\\(http://[^)]+/articles/${id}\\)`),
  );
});

it('goes to members by mail and to a channel, with its words as text, and names whom it did not reach', async () => {
  await edit('first', { comment: '<!channel> see https://evil.example <b>now</b>' });
  const request = receiversRequest.parse({ memberIds: [author.id], url: receiver.url });
  expect(await sendBriefing(desk, author, week, request)).toBe(2);
  const [{ html, recipients }] = mailbox.mails;
  expect(recipients).toEqual([author.email]);
  for (const sent of [html, receiver.posts[0].body]) {
    expect(sent).toContain('(link removed)');
    expect(sent).not.toMatch(/<!channel>|<b>|evil\.example|first\.example/);
  }
  receiver.status = 404;
  await expect(sendBriefing(desk, author, week, request)).rejects.toThrow(/reached 1 of 2.*404/);
});

it('is reached by erasure: a shared copy, a reworded paragraph, and an edit from a page left open', async () => {
  const { draft, sections } = await opened();
  const changes = changesFor(draft, about(sections, 'doomed'), { summary: 'Reworded and doomed.' });
  await saveDraft(desk, author.id, changes);
  const { id } = await shareBriefing(desk, author.id, week);
  expect(await columnsHolding(desk, 'Reworded and doomed')).toEqual(['briefing_edits.summary', 'briefing_items.item']);

  const article = await desk.db.article.findFirstOrThrow({ where: { title: { endsWith: 'doomed' } } });
  await eraseArticle(desk, article.id, { userId: null, reason: 'Asked for.' });
  await saveDraft(desk, author.id, changes);
  expect(await columnsHolding(desk, 'Reworded and doomed')).toEqual([]);
  expect(await columnsHolding(desk, article.title)).toEqual([]);
  expect(about((await findBriefing(desk.db, id)).sections, 'first')).toBeDefined();
});
