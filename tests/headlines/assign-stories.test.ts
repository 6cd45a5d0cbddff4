import fc from 'fast-check';
import { expect, it } from 'vitest';
import { assignStories, STORY_WINDOW_HOURS } from '@/lib/headlines/assign-stories';
import { judgeBy } from '@/lib/headlines/fitted-judge';
import JOINING from '@/lib/headlines/joining-weights.json';
import { storyFeatures } from '@/lib/headlines/story-features';
import { StoryIndex } from '@/lib/headlines/story-index';
import WORD_COUNTS from '@/lib/headlines/word-counts.json';

const DEAL = [
  ['Norvane buys search startup Lumenfold for $2 billion', 'Norvane agreed to acquire Lumenfold in a $2 billion deal.'],
  [
    'Lumenfold sold to Norvane',
    'The search startup is valued at $2 billion in the deal, its founders said on Friday in a letter to staff and customers.',
  ],
];
const OUTAGE = [
  'Norvane outage hits Europe',
  'An expired certificate took the API down for four hours, engineers said.',
];
const FINE = ['Italy fines Ashgrove over privacy', 'The regulator imposed a penalty of €15 million on Ashgrove.'];
const ROUNDUP = [
  'Norvane buys Lumenfold, Italy fines Ashgrove',
  'A $2 billion search deal, and a privacy penalty.',
  { form: 'roundup' },
];

const reportsOf = (...items) =>
  items.map(([title, text, changes], index) => ({
    articleId: `a${index}`,
    publisherId: `p${index}`,
    urlKey: `u${index}`,
    at: index * 60_000,
    features: storyFeatures(title, text),
    ...changes,
  }));
const assign = (known, incoming) =>
  assignStories(known, incoming, judgeBy(JOINING, JOINING.thresholds, WORD_COUNTS), ({ articleId }) => articleId);
const storiesOf = (...items) => assign([], reportsOf(...items)).placed.map(({ storyId }) => storyId);

it('joins two reports of one event, with nothing else in the window', () => {
  expect(storiesOf(...DEAL)).toEqual(['a0', 'a0']);
});

it('keeps two events at one lab apart', () => {
  expect(storiesOf(DEAL[0], OUTAGE, DEAL[1])).toEqual(['a0', 'a1', 'a0']);
});

it("keeps two labs' launches apart", () => {
  const one = ['Ashgrove launches Plover 3', 'The new model from Ashgrove reads video, and Plover 3 is in the API.'];
  const other = [
    'Sablefield launches Tern 2',
    'The new model from Sablefield has open weights, and Tern 2 runs on a laptop.',
  ];
  expect(storiesOf(one, other)).toEqual(['a0', 'a1']);
});

it('does not let a roundup bridge two stories, whenever it comes', () => {
  for (const place of [0, 1, 2]) {
    const items = [DEAL[0], FINE].toSpliced(place, 0, ROUNDUP);
    const stories = storiesOf(...items);
    expect(stories[items.indexOf(FINE)]).not.toBe(stories[items.indexOf(DEAL[0])]);
  }
});

const launch = (name) => [
  `${name} language model announced`,
  `${name} is a new large language model, with open weights and a long context window.`,
];
const UNMARKED_ROUNDUP = ROUNDUP.slice(0, 2);

/** Reports in the order that they come, and the two that are different events. Never reword one to make it pass. */
const APART = {
  'launches that are announced in the same words': [[launch('Plover 3'), launch('Tern 2'), launch('Plover 3')], 0, 1],
  'two stories after a roundup that is not marked as one': [[UNMARKED_ROUNDUP, DEAL[0], FINE], 1, 2],
  'two stories around a roundup that is not marked as one': [[DEAL[0], UNMARKED_ROUNDUP, FINE], 0, 2],
  'two stories before a roundup that is not marked as one': [[DEAL[0], FINE, UNMARKED_ROUNDUP], 0, 1],
};
const KNOWN_MISSES = [
  'two stories after a roundup that is not marked as one',
  'two stories around a roundup that is not marked as one',
];

it('keeps different events apart, but for exactly the known misses', () => {
  const joined = Object.entries(APART).filter(([, [items, one, other]]) => {
    const stories = storiesOf(...items);
    return stories[one] === stories[other];
  });
  expect(joined.map(([name]) => name)).toEqual(KNOWN_MISSES);
});

it('joins the two reports of one launch among those in the same words', () => {
  const [first, , third] = storiesOf(launch('Plover 3'), launch('Tern 2'), launch('Plover 3'));
  expect(third).toBe(first);
});

it('knows on an empty desk that a common word tells less than a name', () => {
  const index = new StoryIndex(WORD_COUNTS);
  expect(index.weightOf('model')).toBeLessThan(index.weightOf('plover') / 4);
  expect(index.weightOf('constructor')).toBe(index.weightOf('plover'));
});

it('starts a new story outside the window', () => {
  expect(storiesOf(DEAL[0], [...DEAL[0], { at: (STORY_WINDOW_HOURS + 1) * 3_600_000 }])).toEqual(['a0', 'a1']);
});

it('knows a retitled and credited copy, but not a rewrite', () => {
  const copy = ['A costly purchase', `(Newswire) ${DEAL[1][1]}`];
  expect(assign([], reportsOf(DEAL[1], DEAL[0], copy, copy)).placed.map(({ copyOf }) => copyOf)).toEqual([
    null,
    null,
    'a0',
    'a0',
  ]);
});

it('joins the story at the same address without being a copy', () => {
  const [, linked] = assign([], reportsOf(FINE, ['Look at this', '', { urlKey: 'u0' }])).placed;
  expect(linked).toEqual({ articleId: 'a1', storyId: 'a0', copyOf: null });
});

it('does not join articles that are empty, or share only a stock text', () => {
  expect(storiesOf(['', ''], ['', ''], [FINE[0], 'Comments'], [OUTAGE[0], 'Comments'])).toEqual([
    'a0',
    'a1',
    'a2',
    'a3',
  ]);
});

it('gives the same stories however the stream is cut into batches', () => {
  const items = fc.array(fc.constantFrom(...DEAL, OUTAGE, FINE, ROUNDUP), { maxLength: 30, size: 'max' });
  function place(known, batch) {
    const { placed, merges } = assign(known.toReversed(), batch);
    const moved = known.map((report) => ({
      ...report,
      storyId: merges.find(({ from }) => from === report.storyId)?.into ?? report.storyId,
    }));
    return [...moved, ...placed.map((one, index) => ({ ...batch[index], ...one }))];
  }
  fc.assert(
    fc.property(items, fc.nat(30), (chosen, cut) => {
      const reports = reportsOf(...chosen);
      const known = place([], reports.slice(0, cut));
      expect(place(known, reports.slice(cut))).toEqual(place([], reports));
    }),
    { seed: 1, numRuns: 50 },
  );
});

it('keeps about a kilobyte of a huge article', () => {
  const text = Array.from({ length: 200_000 }, (_, index) => `Name${index} 第${index}段`).join(' ');
  expect(Buffer.byteLength(JSON.stringify(storyFeatures(text, `also ${text}`)))).toBeLessThan(1100);
});

it("puts a new event of a running affair in that affair's thread", () => {
  const judge = {
    wordCounts: WORD_COUNTS,
    thresholds: { join: 0.5, merge: 0.5, thread: 0.8 },
    chances: () => ({ event: 0.2, affair: 0.9 }),
  };
  const { formed } = assignStories([], reportsOf(DEAL[0], OUTAGE, DEAL[1]), judge, ({ articleId }) => articleId);
  expect(formed.map(({ threadId }) => threadId)).toEqual([null, 'a0', 'a0']);
});
