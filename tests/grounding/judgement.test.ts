// Invented, and model-labelled. A case that the check fails is listed as a known miss, and is never reworded.
import { expect, it } from 'vitest';
import { checkWritten } from '@/lib/grounding/check-written';
import { splitSentences } from '@/lib/text/split-sentences';
import { NO_MODELS } from '../support/local-models';
import { CASES } from './invented-cases';

const GULLIBLE = { state: () => ({ status: 'ready' }), run: async () => ({ entails: 1, contradicts: 0 }) };
const LAUNCH = 'Ashgrove launched Plover 3 on Friday.  Plover 3 has a context window of 512,000 tokens. It is fast.';
const TITLE = 'Ashgrove opens a Lisbon office';

const passes = async (models, claim, text, title = TITLE) =>
  (await checkWritten({ models, urgency: 'person' }, claim, [{ title, text }])).ok;

/** What code alone should withhold, whatever the model believes. */
const FALSE = [
  ['Zorvik launched Plover 3 on Friday.', LAUNCH],
  ['Ashgrove launched Plover 4 on Friday.', LAUNCH],
  ['Ashgrove launched Plover 3 on Monday.', LAUNCH],
  ['Ashgrove sells chips in the U.K.', 'Ashgrove sells chips in the U.S.'],
  ['Ashgrove sells chips in the U.S.', 'Ashgrove told us that it sells chips.'],
  ['Ashgrove raised €40 million.', 'Ashgrove raised $40 million.'],
  ['Norvane invests in Quillseek.', 'The post Norvane invests in Quillseek appeared first on Wire.'],
];

/** What should pass with no model. */
const TRUE = [
  ['Plover 3, launched on Friday, has a 512K context window.', LAUNCH],
  ['Ashgrove sells chips in the U.S.', 'Since May, Ashgrove sells its chips in the U.S. and Canada.'],
  ['Ashgrove sells chips in the U.K.', 'Since May, Ashgrove sells its chips in the U.K. and Canada.'],
];

const KNOWN_MISSES = [
  'Zorvik launched Plover 3 on Friday.',
  'Ashgrove launched Plover 3 on Monday.',
  'Plover 3, launched on Friday, has a 512K context window.',
];

it('misses exactly the known misses', async () => {
  const missed = [];
  for (const [claim, text] of FALSE) if (await passes(GULLIBLE, claim, text)) missed.push(claim);
  for (const [claim, text] of TRUE) if (!(await passes(NO_MODELS, claim, text))) missed.push(claim);
  expect(missed).toEqual(KNOWN_MISSES);
});

it.each(['the U.S.', 'the US.', 'the United States.'])(
  'leaves "U.S." to the model where the source has %s',
  async (place) => {
    expect(await passes(GULLIBLE, 'Ashgrove sells its chips in the U.S.', `Ashgrove now sells chips in ${place}`)).toBe(
      true,
    );
  },
);

const AWKWARD = `Ashgrove sells chips in the U.S. and the U.K. at a loss.
The U.S. Commerce Department opened an inquiry into Ashgrove.
Regulators in the E.U. have asked J.P. Marlowe for its records.
Plover 3 reportedly costs $2, while Plover 3 Lite costs $1.
Ashgrove did not say that the plant will close in March.
Ashgrove said that the plant will close in March.
"We are done," she said, "and we are not going back."`;

it('passes every sentence that is copied from its source', async () => {
  const withheld = [];
  for (const { title, text } of [
    { title: TITLE, text: AWKWARD },
    ...CASES.map((one) => ({ ...one, text: one.text.replace(/\s+/g, ' ') })),
  ])
    for (const sentence of splitSentences(text))
      if (!(await passes(NO_MODELS, sentence.text, text, title))) withheld.push(sentence.text);
  expect(withheld).toEqual([]);
});
