import { uniqBy } from 'es-toolkit';
import { shareHeld } from '@/lib/text/terms';
import { composed } from '@/lib/trust/sanitize-content';
import type { Supported } from '@/lib/writing/cite';
import { asQuote, type Candidate, candidatesIn } from './candidates';
import { type Found, storyOf } from './gather';

/** The headlines that tell of one thing. */
export type Development = [Candidate, ...Candidate[]];

/** A report of a story repeats another if that one has this share of its headline's words. */
const REPEATS = 0.5;
const SAYS_NO_MORE = 0.8;
const MOST_CITED = 3;
const MARK_LENGTH = 4;

function repeats(headline: Candidate, earlier: Candidate): boolean {
  const shared = shareHeld(headline.text, earlier.text);
  return shared === 1 || (shared >= REPEATS && storyOf(headline.evidence) === storyOf(earlier.evidence));
}

/** A story may hold several developments. A report that only repeats an earlier one is cited with it. */
export function byDevelopment(reports: Found[]): Development[] {
  const developments: Development[] = [];
  for (const evidence of reports) {
    const headline = { evidence, text: evidence.article.title, score: evidence.relevance };
    const same = developments.find(([first]) => repeats(headline, first));
    if (same) same.push(headline);
    else developments.push([headline]);
  }
  return developments;
}

/** The sentence that holds the most of the question, of those that say more than the headline. */
export function detailOf(topic: string, [{ evidence, text }]: Development): Candidate | undefined {
  return candidatesIn(topic, [evidence]).find((one) => one.text !== text && shareHeld(one.text, text) < SAYS_NO_MORE);
}

function lineOf(development: Development, detail?: Candidate): Supported {
  const reports = uniqBy(development, ({ evidence }) => evidence.article.publisher).slice(0, MOST_CITED);
  const { text } = asQuote(development[0], { isDated: true });
  const cited = detail ? [detail, ...reports.slice(1)] : reports;
  return {
    text: detail ? composed`${text} — ${asQuote(detail).text}` : text,
    support: cited.flatMap((one) => asQuote(one).support),
  };
}

const lengthOf = ({ text, support }: Supported): number => text.length + MARK_LENGTH * support.length + 1;

/** As many dated headlines as fit. Room that is left goes to their details. */
export function linesOf(topic: string, all: Development[], characters: number): { date: Date; line: Supported }[] {
  let room = characters;
  const take = (length: number): boolean => length <= room && (room -= length) >= 0;
  const chosen = all.filter((development, place) => take(lengthOf(lineOf(development))) || place === 0);
  return chosen.map((development) => {
    const detail = detailOf(topic, development);
    return {
      date: development[0].evidence.date,
      line: lineOf(development, detail && take(detail.text.length + 3) ? detail : undefined),
    };
  });
}
