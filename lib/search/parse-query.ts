// The one search language: words, "phrases", OR, minus and brackets.

export interface Wording {
  kind: 'words' | 'phrase';
  text: string;
}

/** It matches if all parts of one option do, and nothing that is excluded does. */
export interface ParsedQuery {
  kind: 'group';
  options: Part[][];
  excluded: Part[];
}

export type Part = Wording | ParsedQuery;

/** Tokens after this many are read as plain words, and so are deeper brackets. */
const MAX_OPERATORS = 60;
const MAX_DEPTH = 8;
/** In a question longer than this, quotation marks and brackets are punctuation. */
const LONG_QUESTION = 120;
const TOKEN = /(?<![^\s(])-?["“„][^"“”]+["“”]|(?<![^\s(])-?\(|\)|[^\s)]+/gu;
const PHRASE = /^["“„]([^"“”]+)["“”]$/;
const NEGATED = /^-(?:["“„(]|\d*\p{L})/u;

export const isLongQuestion = (typed: string): boolean => typed.length > LONG_QUESTION && typed.trimEnd().endsWith('?');

const isEmpty = (part: Part): boolean =>
  part.kind === 'group' ? part.options.length + part.excluded.length === 0 : !/[\p{L}\p{N}]/u.test(part.text);

/** Takes tokens up to its closing bracket. */
function readGroup(tokens: string[], depth: number): ParsedQuery {
  const options: Part[][] = [[]];
  const excluded: Part[] = [];
  for (let token = tokens.shift(); token !== undefined; token = tokens.shift()) {
    if (token === ')' && depth > 0) break;
    if (token === 'OR') options.push([]);
    if (token === 'OR' || token === 'AND') continue;
    const isNegated = NEGATED.test(token);
    const part = readPart(isNegated ? token.slice(1) : token, tokens, depth);
    const option = options.at(-1) as Part[];
    const previous = option.at(-1);
    // Words stay together, so that "Claude 4" is still a name with its version.
    if (!isNegated && part.kind === 'words' && previous?.kind === 'words') previous.text += ` ${part.text}`;
    else if (!isEmpty(part)) (isNegated ? excluded : option).push(part);
  }
  return { kind: 'group', options: options.filter(({ length }) => length > 0), excluded };
}

function readPart(token: string, rest: string[], depth: number): Part {
  if (token === '(' && depth < MAX_DEPTH) return readGroup(rest, depth + 1);
  const phrase = PHRASE.exec(token)?.[1];
  return phrase ? { kind: 'phrase', text: phrase } : { kind: 'words', text: token };
}

/** It never fails: an unclosed quote is punctuation, and an unclosed bracket ends with the query. */
export function parseQuery(typed: string): ParsedQuery {
  if (isLongQuestion(typed)) return { kind: 'group', options: [[{ kind: 'words', text: typed }]], excluded: [] };
  const tokens = [...(typed.match(TOKEN) ?? [])];
  const rest = tokens.splice(MAX_OPERATORS).join(' ');
  return readGroup(rest ? [...tokens, ` ${rest}`] : tokens, 0);
}

/** What it looks for, without what it excludes. */
export function wantedBy(part: Part): Wording[] {
  return part.kind === 'group' ? part.options.flat().flatMap(wantedBy) : [part];
}

export function excludedBy(part: Part): Wording[] {
  if (part.kind !== 'group') return [];
  const own = part.excluded.flatMap((excluded) => [...wantedBy(excluded), ...excludedBy(excluded)]);
  return [...own, ...part.options.flat().flatMap(excludedBy)];
}

type Test = (wording: Wording) => boolean;

/** 1 for true, 0 for false, or `UNKNOWN`. So "and" is the least of its parts, and "or" the most. */
export type Truth = number;
export const UNKNOWN: Truth = 0.5;

type Judge = (wording: Wording) => Truth;

/** `holdsWanted` may be more lenient than `holds`, which alone decides what is excluded. */
export function truthOf(part: Part, holds: Judge, holdsWanted = holds): Truth {
  if (part.kind !== 'group') return holdsWanted(part);
  const isExcluded = Math.max(0, ...part.excluded.map((excluded) => truthOf(excluded, holds)));
  const options = part.options.map((option) => Math.min(...option.map((own) => truthOf(own, holds, holdsWanted))));
  return Math.min(1 - isExcluded, options.length === 0 ? 1 : Math.max(...options));
}

export const matches = (part: Part, holds: Test): boolean => truthOf(part, (wording) => Number(holds(wording))) === 1;

/** Whether every match must hold a wording that passes the test. */
export function needsOne(part: Part, test: Test): boolean {
  if (part.kind !== 'group') return test(part);
  return part.options.length > 0 && part.options.every((option) => option.some((own) => needsOne(own, test)));
}
