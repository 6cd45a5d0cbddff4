import { expect, it } from 'vitest';
import { DAY } from '@/lib/core/time';
import { FOR_NEWS, FOR_SUBJECTS, scoreOf } from '@/lib/search/score';

const matchOf = (share) => ({ byWords: share, byMeaning: share, byArticle: share });

it('puts this week’s report on a subject before a slightly nearer one of last month', () => {
  expect(scoreOf(matchOf(0.8), FOR_NEWS, 2 * DAY)).toBeGreaterThan(scoreOf(matchOf(1), FOR_NEWS, 30 * DAY));
});

it('keeps a report of years ago before a new one that is only half on the subject', () => {
  expect(scoreOf(matchOf(1), FOR_NEWS, 1000 * DAY)).toBeGreaterThan(scoreOf(matchOf(0.45), FOR_NEWS, 0));
});

it('takes no account of age where a fact is looked for', () => {
  expect(scoreOf(matchOf(1), FOR_SUBJECTS, 1000 * DAY)).toBe(scoreOf(matchOf(1), FOR_SUBJECTS, 0));
});
