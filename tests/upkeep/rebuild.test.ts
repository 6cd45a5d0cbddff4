import { expect, it } from 'vitest';
import { ask } from '@/lib/ask/ask';
import { findAnswer } from '@/lib/ask/saved-answers';
import { NO_MUTES } from '@/lib/reading/mutes';
import { storyPage } from '@/lib/reading/story-page';
import { searchPassages } from '@/lib/search/search-passages';
import { updateSource } from '@/lib/sources/manage-sources';
import { replaceDenylist } from '@/lib/sources/trust-policy';
import { followFeed, useSite, whileRefusing } from '../support/crawling';
import { OPERATOR, useDesk } from '../support/desk';
import { columnsHolding } from '../support/search-everywhere';

const desk = useDesk();
const site = useSite();
const deny = (...names) => replaceDenylist(desk, names).then(desk.settle);

it('takes a denied name out of all that was derived, and brings it back', async () => {
  const others = Array.from({ length: 30 }, (_, n) => ({
    url: `https://filler.example/${n}`,
    title: `Filler ${n}`,
    text: `Nothing number ${n}.`,
  }));
  await desk.import([
    ...others,
    { url: 'https://forum.example/1', title: 'Caches and Zorvex', text: 'The tokenizer cache is mended by Zorvex.' },
  ]);
  const before = await desk.db.article.findFirst({ where: { url: 'https://forum.example/1' } });
  const answer = await ask(desk, { question: 'What mended the tokenizer cache?' }, OPERATOR);
  expect(answer.sentences[0].text).toContain('Zorvex');

  await deny('zorvex');
  const unshown = /^(raw_archive|sightings|denied_names|articles\.story_features)/;
  expect((await columnsHolding(desk, 'zorvex')).filter((column) => !unshown.test(column))).toEqual([]);
  expect((await findAnswer(desk.db, answer.id)).sentences[0].text).toContain('[REDACTED_NAME]');

  await deny();
  expect(await desk.db.article.findUnique({ where: { id: before.id } })).toEqual(before);
  expect((await searchPassages(desk, { q: 'Zorvex', limit: 5 })).items).toHaveLength(1);
});

it("follows a source's roster in every revision, and calls that no edit", async () => {
  const feed = await followFeed(desk, site, { kind: 'community', fullText: false });
  const post = { title: 'Notes', link: `${site.url}/post`, guid: 'post', author: 'Maintainer' };
  await feed.publish({ ...post, content: 'See https://docs.example/one now.' });
  await feed.publish({ ...post, content: 'See https://docs.example/two today.' });
  const texts = async () => (await feed.articles())[0].revisions.map(({ text }) => text);

  await updateSource(desk, feed.id, { roster: { maintainer: 'owner' } }).then(desk.settle);
  expect(await texts()).toEqual(['See https://docs.example/one now.', 'See https://docs.example/two today.']);
  await updateSource(desk, feed.id, { roster: {} }).then(desk.settle);
  await feed.crawl();
  expect(await texts()).toEqual([
    'See [QUARANTINED_URL: docs.example] now.',
    'See [QUARANTINED_URL: docs.example] today.',
  ]);
});

it('redacts an article that has no original to be rebuilt from', async () => {
  const item = { link: 'https://forum.example/2', title: 'Unarchived', content: 'Try Quillox for this.' };
  const feed = await followFeed(desk, site, { fullText: false });
  await whileRefusing(desk, 'raw_archive', 'true', () => feed.publish(item));
  await deny('Quillox');
  expect(await desk.db.article.findFirst({ where: { url: item.link } })).toMatchObject({
    archiveUid: null,
    excerpt: 'Try [REDACTED_NAME] for this.',
  });
});

it('takes a denied name out of a byline that a kept page shows', async () => {
  const url = 'https://bylines.example/1';
  await desk.import([{ url, title: 'Kilns run hot', author: 'Quorvane Desk', text: 'The kilns ran hot all week.' }]);
  const { storyId } = await desk.db.article.findFirstOrThrow({ where: { url } });
  const author = async () => (await storyPage(desk.db, storyId, NO_MUTES)).reports[0].author;
  expect(await author()).toContain('Quorvane');
  await deny('quorvane');
  expect(await author()).not.toContain('Quorvane');
});
