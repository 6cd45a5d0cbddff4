import { expect, it } from 'vitest';
import { DAY, fromNow, HOUR } from '@/lib/core/time';
import { briefingPeriod, loadBriefing } from '@/lib/briefings/make-briefing';
import { briefingAsHtml, briefingAsMarkdown } from '@/lib/briefings/briefing-text';
import { markStories } from '@/lib/reading/marks';
import { setTimeZone } from '@/lib/reading/time-zone';
import { signedIn, useDesk } from '../support/desk';
import { hoursAgo, lone } from '../support/stories';

const desk = useDesk();
const week = { from: fromNow(-7 * DAY), to: fromNow(HOUR) };

it('orders a week by coverage with no decay, after the saved stories', async () => {
  const reader = await signedIn(desk, 'reader');
  await desk.import([
    lone('one', 'today'),
    lone('one', 'monday', { publishedAt: hoursAgo(140) }),
    lone('two', 'monday', { publishedAt: hoursAgo(140) }),
    lone('two', 'kept', { publishedAt: hoursAgo(100) }),
    lone('two', 'before', { publishedAt: hoursAgo(300) }),
  ]);
  const kept = await desk.db.article.findFirstOrThrow({ where: { title: { endsWith: 'kept' } } });
  await markStories(desk.db, reader.id, [kept.storyId], { saved: true });

  const { sections } = await loadBriefing(desk.db, reader.id, week);
  expect(sections.map(({ items }) => items.map(({ title }) => title.split(' ').at(-1)))).toEqual([
    ['kept'],
    ['monday', 'today'],
  ]);
  expect(briefingAsMarkdown('Week', sections, '')).toContain(
    '[one](https://one.example/monday) · [two](https://two.example/monday)',
  );
  await expect(loadBriefing(desk.db, reader.id, { from: week.to, to: week.from })).rejects.toThrow('before the first');
});

it('copies only what is ticked, with outside text as text', () => {
  const item = {
    id: '1',
    title: '![x](//a.example) <img src=x>',
    summary: '# Big',
    links: [{ words: ']evil', url: 'https://a.example/"(x)' }],
    ticked: true,
    comment: 'Mine\n**too**',
  };
  const sections = [{ title: 'Top', items: [item, { ...item, title: 'Unticked', ticked: false }] }];
  expect(briefingAsMarkdown('Week', sections, '')).toBe(
    '# Week\n\n## Top\n\n**!\\[x\\](//a.example) \\<img src=x\\>**\n\n\\# Big [\\]evil](https://a.example/"%28x%29)\n\n> Mine\n> **too**\n',
  );
  expect(briefingAsHtml('Week', sections)).toContain(
    '&lt;img src=x&gt;</strong><br># Big <a href="https://a.example/&quot;(x)">',
  );
  expect(briefingAsHtml('Week', sections)).not.toContain('Unticked');
});

it("counts days in the reader's zone, and refuses one that the calendar lacks", async () => {
  const { id } = await signedIn(desk, 'reader', 'far');
  await setTimeZone(desk.db, id, 'Pacific/Auckland');
  expect(await briefingPeriod(desk.db, id, { from: '2026-04-05', to: '2026-04-05' })).toMatchObject({
    from: new Date('2026-04-04T11:00Z'),
    to: new Date('2026-04-05T12:00Z'),
  });
  await expect(briefingPeriod(desk.db, id, { from: '2026-02-30' })).rejects.toThrow('no 2026-02-30');
});
