import { numbersIn, type FoundNumber } from '@/lib/text/numbers';
import { pattern, patternWith } from '@/lib/text/patterns';

const RATE = patternWith('gi')`(?:\b(?:per|a|every|each)\s|\/\s?)(?:(?:1|one)\s?)?(?:(?<million>million|
  M(?:Tok)?|1,?000,?000)|(?<thousand>thousand|K(?:Tok)?|1,?000)|(?<billion>billion)|(?:input |output )?token)\b`;
const OTHER_RATE = pattern`^(?:[ -](?:per|an?|each|every)[ -]|\s?\/\s?)(?:mo|month|year|yr|week|day|
  hour|hr|min|minute|sec|second|seat|user|image|page|request|call|query|task|share|(?:\S{1,9} )(?:char|request|call|
  search|quer|image|page)\w*)\b`;
// No listed price comes near this, and it keeps funding rounds out.
const MAX_PRICE = 10_000;

/** What turns a price at `position` into one per million tokens: the next rate in the text, or else the last. */
export function rateFactor(text: string, position = 0): number {
  const rates = Array.from(text.matchAll(RATE));
  const rate = (rates.find(({ index }) => index >= position) ?? rates.at(-1))?.groups;
  return !rate || rate.million ? 1 : rate.thousand ? 1e3 : rate.billion ? 1e-3 : 1e6;
}

/** The amounts that could be token prices, in dollars per million. A table may leave the dollar sign to its header. */
export function pricesIn(text: string, { bare = false } = {}): FoundNumber[] {
  return numbersIn(text)
    .filter(({ unit, start }) => unit === 'USD' || (bare && !unit && /\d/.test(text.charAt(start))))
    .filter(({ end }) => !OTHER_RATE.test(text.slice(end, end + 40)))
    .map((found) => ({ ...found, value: Number((found.value * rateFactor(text, found.end)).toPrecision(12)) }))
    .filter(({ value }) => value < MAX_PRICE);
}

export const hasRate = (text: string): boolean => text.search(RATE) >= 0;

/** The two prices of "$3 / $15", which by custom are for input and output. */
export function pricePairIn(text: string): [input: FoundNumber, output: FoundNumber] | undefined {
  const [input, output] = pricesIn(text);
  return input && output && text.slice(input.end, output.start).trim() === '/' ? [input, output] : undefined;
}

const TIER = pattern`\b(?:batch(?:ed)?|cache[ds]?(?: (?:read|write|hit)s?\b)?(?![ -]miss)|caching|priority|
  premium(?= pric)|fast(?=:| mode)|flex|off-peak|fine-tun\w{1,3}|introductory|discount|audio|
  (?:above|over|beyond|exceeding|longer than|>) ?\d[\d,]{0,8}K?(?= |\)|$))(?!\w)`;

/** The tier that a price or its label names, if it is not the standard one. */
export function tierIn(text: string): string | undefined {
  return TIER.exec(text)?.[0];
}
