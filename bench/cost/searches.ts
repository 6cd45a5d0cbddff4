import { compared, percentile, report } from '../support/measure';
import { type Client, mediansInTurn } from './client';

const PLAIN = ['open weights', 'chip exports', 'quarterly results'];
const COMMON = `said new year people company time first like one model use make get work day way go week game best
  world take come look need want see know think good last two help report data include top play show team`.split(/\s+/);
const UNINDEXED = 'the of and to in that is was for on with as'.split(' ');

const quoted = (texts: string[]): string[] => texts.map((text) => `"${text}"`);
const without = (texts: string[]): string => texts.map((text) => `-${text}`).join(' ');
const doubled = UNINDEXED.map((word) => `${word} ${word}`);
/** They have common terms, and stand nowhere, so that every passage that might hold one is read. */
const absent = COMMON.map((word) => `${word} the the`);

const COSTLY = {
  'one quoted common word': '"said"',
  'twelve of them, joined by OR': quoted(COMMON.slice(0, 12)).join(' OR '),
  'a phrase of only common words': '"to be or not to be"',
  'twelve excluded phrases': `game ${without(quoted(doubled))}`,
  'forty excluded words': `news ${without(COMMON)}`,
  'every limit at once': `${quoted([...absent.slice(0, 9), ...doubled.slice(0, 3)]).join(' OR ')} ${COMMON.join(' ')}`,
};

const pathFor = (q: string): string => `/api/v1/search?${new URLSearchParams({ q })}`;

/** Gives the path of the costliest. */
export async function measureSearches({ visitor }: Client): Promise<string> {
  const queries = [...Object.values(COSTLY), ...PLAIN];
  const times = await mediansInTurn(queries.map((q) => () => visitor(pathFor(q))));
  const plain = percentile(times.slice(-PLAIN.length), 0.5);
  for (const [place, name] of Object.keys(COSTLY).entries())
    report(`search: ${name}`, compared(times[place], plain, 'ms'), '10 times');
  return pathFor(queries[times.indexOf(Math.max(...times))]);
}
