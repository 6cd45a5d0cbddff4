import fc from 'fast-check';
import { expect, it } from 'vitest';
import { leadReport } from '@/lib/headlines/lead-report';
import { storyFeatures } from '@/lib/headlines/story-features';

const PLAN = 'Larkspur plans a bigger model for the autumn, people say';
const LAUNCH = 'Larkspur launches Heron 3 with open weights';
const RELEASE = 'Heron 3 launches: Larkspur releases the open weights';
const RETORT = 'They are getting this wrong';

/** The place of the report that gives the headline. */
function leadAmong(...given) {
  const reports = given.map(([publisherId, title, details], place) => ({
    id: String(place),
    publisherId,
    weight: 1,
    copyOf: null,
    headlineTerms: storyFeatures(title, '').title,
    ...details,
  }));
  return Number(leadReport(reports).id);
}

it("moves on to a publisher's own later report when others agree with it", () => {
  expect(leadAmong(['a', PLAN], ['b', RELEASE], ['a', LAUNCH])).toBe(2);
});

it("moves to another publisher's headline once a later report agrees with it", () => {
  expect(leadAmong(['a', PLAN], ['b', LAUNCH])).toBe(0);
  expect(leadAmong(['a', PLAN], ['b', LAUNCH], ['c', RELEASE])).toBe(1);
});

it("keeps a weightier publisher's headline, unless the others say something else", () => {
  const press = [
    ['b', LAUNCH],
    ['c', RELEASE],
    ['d', RELEASE],
  ];
  expect(leadAmong(['lab', 'Introducing Heron 3, with open weights', { weight: 2 }], ...press)).toBe(0);
  expect(leadAmong(['lab', RETORT, { weight: 2 }], ...press)).toBe(1);
  expect(leadAmong(['lab', RETORT, { weight: 3 }], ...press)).toBe(0);
});

it('takes neither copies nor other communities for agreement', () => {
  expect(leadAmong(['a', PLAN], ['b', LAUNCH], ['c', LAUNCH, { copyOf: '1' }])).toBe(0);
  expect(leadAmong(['a', PLAN], ...['b', 'c', 'd'].map((id) => [id, LAUNCH, { community: true }]))).toBe(0);
});

it('never gives the headline to one late feed, whatever and however often it posts', () => {
  const titles = fc.constantFrom(PLAN, LAUNCH, RELEASE, RETORT, `${PLAN} ${LAUNCH}`);
  const earlier = fc.array(fc.tuple(fc.constantFrom('a', 'b', 'c'), titles), { minLength: 1 });
  const late = fc.array(fc.tuple(fc.constant('late'), titles));
  const property = fc.property(earlier, late, (before, after) => leadAmong(...before, ...after) < before.length);
  fc.assert(property, { seed: 1 });
});
