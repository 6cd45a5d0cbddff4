import { MONTH } from '@/lib/text/months';
import { pattern, type Span } from '@/lib/text/patterns';
import { STOP_WORDS } from '@/lib/text/stop-words';
import { MAKERS, NOT_A_MODEL, PLAIN_WORDS, RELEASE_VERB, VARIANT } from './name-words';

export interface WrittenName extends Span {
  name: string;
}

export const MAX_NAME = 80;

const WORD = /[\p{sc=Latin}\d]+(?:(?:[-_.]|:(?=\d))[\p{sc=Latin}\d]+){0,12}\+?/gu;
const ADJECTIVE_ENDING =
  /-(?:based|powered|class|level|like|style|series|era|licen[sc]ed|compatible|specific|optimi[sz]ed|backed|generated)$/;
const IS_VARIANT = new RegExp(`^(?:${VARIANT}|mini|nano|Base|Chat|Preview|Code)$`);
const IS_MONTH = new RegExp(`^(?:${MONTH})$`);
const VERSION = /^[vV]?(?:\d{1,2}\.\d{1,2}|0?\d)(?:o|-[A-Z][\w.-]*|-\d+[Bb][\w.-]*)?$/;
const SIZE = /^(?:\dx)?\d{1,4}(?:\.\d{1,2})?[BM](?:v\d|-[A-Z][\w.-]*)?$/;
const UNIT_FOLLOWS = pattern`^(?:%|,\d|[ -](?:[mb]illion|trillion|thousand|per ?cent|cents|times|tokens?|context|
  param(?:eter|s)|total|active|days|weeks|months|years|hours|GB|GPUs)\b|[ -]parameters)`;
const RELEASING = pattern`^(?:${RELEASE_VERB})$`;
const MAX_WORDS = 5;

/** Capitals say nothing in a Title Written Like This. */
export const capitalsMarkNames = (text: string): boolean => /(?:^|\s)\p{Ll}{4}/u.test(text);

export function isPlain(word: string): boolean {
  const lower = word.toLowerCase();
  return (
    RELEASING.test(lower) ||
    /^open[- ]?(?:source|weight)/.test(lower) ||
    STOP_WORDS.has(lower) ||
    PLAIN_WORDS.has(lower) ||
    IS_MONTH.test(word)
  );
}

export const isMaker = (word: string): boolean => MAKERS.has(word.toLowerCase());

/** "gpt-5" or "o3", but not "top-10" or "sub-1B". */
function isIdentifier(word: string): boolean {
  return /^[a-z].*\d/.test(word) && !/^(?:sub|mid|pre|post|non|under|over|near|multi|top)-/.test(word);
}

function opens(word: string): boolean {
  return isIdentifier(word) || (/^\p{Lu}|^[a-z]{1,8}[A-Z]/u.test(word) && !isPlain(word));
}

function goesOn(name: string, word: string, after: string, isHeadline: boolean): boolean {
  if (isMaker(name) || isMaker(word)) return false;
  if (IS_VARIANT.test(word)) return true;
  if (SIZE.test(word)) return !UNIT_FOLLOWS.test(after);
  if (VERSION.test(word)) return !/[ -]\d[\d.]*$/.test(name) && !UNIT_FOLLOWS.test(after);
  // A headline capitalises every word, so there a name ends with its version.
  if (isHeadline && /\d/.test(name)) return false;
  if (/^[A-Z][a-z]+ed$/.test(name) || (/\d/.test(word) && name.split(' ').length > 2)) return false;
  // A joined-up name, such as "Heron-2-Chat", is whole as it stands.
  const isJoined = /-.*\d|\d.*-/.test(`${name.split(' ').at(-1)}`) && !/^[A-Z][a-z]+$/.test(word);
  return /^\p{Lu}/u.test(word) && !isPlain(word) && !isJoined && !NOT_A_MODEL.test(word) && !/^[a-z]/.test(name);
}

/** The runs of words that are written like names, whether of models, firms or people. */
export function writtenNames(text: string, isHeadline: boolean): WrittenName[] {
  const runs: WrittenName[] = [];
  for (const { 0: written, index: start } of text.matchAll(WORD)) {
    if (written.length > MAX_NAME) continue;
    const word = written.replace(ADJECTIVE_ENDING, '');
    const end = start + word.length;
    const run = runs.at(-1);
    const adjoins = run?.end === start - 1 && text[run.end] === ' ' && run.name.split(' ').length < MAX_WORDS;
    if (adjoins && goesOn(run.name, word, text.slice(end, end + 16), isHeadline))
      Object.assign(run, { name: `${run.name} ${word}`, end });
    else if (opens(word)) runs.push({ name: word, start, end });
  }
  return runs.filter(({ name }) => name.length > 1 && name.length <= MAX_NAME);
}
