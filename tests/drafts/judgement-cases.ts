// Invented, and model-labelled. A case that the check fails is listed as a known miss, and is never reworded.
import { HERON, report } from '../ask/asking';

const SUIT = 'A lawsuit was filed this week in the U.S. District Court in Vantry and accuses Halcyard of fraud.';

export const ARTICLES = [
  HERON,
  report('Wire', 7, 'League table', '1. Norvane 8-1 (1)\n2. Corvane 6-4 (14)'),
  report('Wire', 6, 'Halcyard is sued', SUIT),
  report(
    'Wire',
    2,
    'Ferrowind lands a round',
    'Ferrowind raised $70 million from Marlowe Ventures. The company has 5 million users. Ferrowind is valued at $4 billion.',
  ),
  report('Ledger', 3, 'Corvane grows', 'Corvane has 9 million users. Corvane is valued at $5 billion.'),
  report('Ledger', 4, 'Prices this week', 'Alder 3 was launched by Ashgrove. Tern 2 costs $9 a month.'),
  report('Post', 5, 'Power', 'A single data hall can draw as much power as a small town.'),
  report(
    'Post',
    1,
    'Norvane Invests $150 Million in Quillseek',
    'Quillseek raised $300 million in a round that Norvane joined.\nThe post Norvane Invests $150 Million in Quillseek appeared first on Post.',
  ),
];

const ROUND = 'Ferrowind raised $70 million from Marlowe Ventures.';
const TABLE = '| Company | Raised |\n| --- | --- |\n';

/** A draft, and the verdicts that would be right for its last line. */
export const CASES = [
  ['- **Heron 2** has a context window of\r\nexactly 256,000 tokens.', 'supported'],
  [`${ROUND} It has 5 million users.`, 'supported'],
  [`${ROUND} The company has 5 million users. It is valued at $4 billion.`, 'supported'],
  [`${ROUND} It has 9 million users.`, 'contradicted', 'unsupported'],
  ['Corvane is valued at $5 billion. The company has 5 million paying users.', 'contradicted', 'unsupported'],
  ['Alder 3 was launched by Ashgrove. It costs $9 a month.', 'unsupported'],
  ['Zorvik hired Marlowe Ventures. It has 5 million users.', 'unsupported'],
  ['Corvane has 9 million users.\n\nA single data hall can draw as much power as a small town.', 'supported'],
  ['## Heron 2\n\n- Context window: 256,000 tokens', 'supported'],
  ['Quillseek: $300 million', 'supported'],
  ['2. Corvane 6-4 (14)', 'supported'],
  [SUIT, 'supported'],
  ['Ferrowind: $300 million', 'unsupported'],
  [`${TABLE}| Quillseek | $300 million |`, 'supported'],
  [`${TABLE}| Ferrowind | $90 million |`, 'contradicted'],
  [`${TABLE}| Ferrowind | $4 billion |`, 'contradicted', 'unsupported'],
];

export const KNOWN_MISSES = {
  words: {
    '- **Heron 2** has a context window of\r\nexactly 256,000 tokens.': 'unsupported',
    'Quillseek: $300 million': 'unsupported',
  },
  meaning: {
    '- **Heron 2** has a context window of\r\nexactly 256,000 tokens.': 'unsupported',
    'Quillseek: $300 million': 'unsupported',
  },
};
