import { MONTH } from '@/lib/text/dates';
import { STOP_WORDS } from '@/lib/text/stop-words';
import { MAX_LENGTHS } from '../../fields';
import type { Span } from '../evidence/find-phrase';
import { pattern } from '../finding';
import { MAKERS, NOT_A_MODEL, PLAIN_WORDS, VARIANT } from '../name-words';

export interface Mention extends Span {
  name: string;
}

const WORD = /[\p{sc=Latin}\d]+(?:(?:[-_.]|:(?=\d))[\p{sc=Latin}\d]+){0,12}\+?/gu;
const ADJECTIVE_ENDING = /-(?:based|powered|class|level|like|style|series|era|licen[sc]ed|compatible|specific)$/;
const IS_VARIANT = new RegExp(`^(?:${VARIANT}|mini|nano|Base|Chat|Preview|Code)$`);
const IS_MONTH = new RegExp(`^(?:${MONTH})$`);
const VERSION = /^[vV]?(?:\d{1,2}\.\d{1,2}|0?\d)(?:o|-[A-Z][\w.-]*|-\d+[Bb][\w.-]*)?$/;
const SIZE = /^(?:\dx)?\d{1,4}(?:\.\d{1,2})?[BM](?:v\d|-[A-Z][\w.-]*)?$/;
const UNIT_FOLLOWS = pattern`^(?:%|,\d|[ -](?:[mb]illion|trillion|thousand|per ?cent|cents|times|tokens?|context|
  param(?:eter|s)|total|active|days|weeks|months|years|hours|GB|GPUs)\b|[ -]parameters)`;
const MAX_WORDS = 5;

function isPlain(word: string): boolean {
  const lower = word.toLowerCase();
  return STOP_WORDS.has(lower) || PLAIN_WORDS.has(lower) || MAKERS.has(lower) || IS_MONTH.test(word);
}

/** "gpt-5" or "o3", but not "top-10" or "sub-1B". */
function isIdentifier(word: string): boolean {
  return /^[a-z].*\d/.test(word) && !/^(?:sub|mid|pre|post|non|under|over|near|multi|top)-/.test(word);
}

function opens(word: string): boolean {
  return isIdentifier(word) || (/^\p{Lu}|^[a-z]{1,8}[A-Z]/u.test(word) && !isPlain(word));
}

function goesOn(name: string, word: string, after: string): boolean {
  if (IS_VARIANT.test(word)) return true;
  if (SIZE.test(word)) return !UNIT_FOLLOWS.test(after);
  if (VERSION.test(word)) return !/[ -]\d[\d.]*$/.test(name) && !UNIT_FOLLOWS.test(after);
  // A joined-up name, such as "Heron-2-Chat", is whole as it stands.
  const isJoined = /-.*\d|\d.*-/.test(`${name.split(' ').at(-1)}`) && !/^[A-Z][a-z]+$/.test(word);
  return /^\p{Lu}/u.test(word) && !isPlain(word) && !isJoined && !NOT_A_MODEL.test(word) && !/^[a-z]/.test(name);
}

/** The runs of words that are written like names, whether of models, firms or people. */
export function candidatesIn(text: string): Mention[] {
  const runs: Mention[] = [];
  for (const { 0: written, index: start } of text.matchAll(WORD)) {
    if (written.length > MAX_LENGTHS.model) continue;
    const word = written.replace(ADJECTIVE_ENDING, '');
    const [end, run] = [start + word.length, runs.at(-1)];
    const adjoins = run?.end === start - 1 && text[run.end] === ' ' && run.name.split(' ').length < MAX_WORDS;
    if (adjoins && goesOn(run.name, word, text.slice(end, end + 16)))
      Object.assign(run, { name: `${run.name} ${word}`, end });
    else if (opens(word)) runs.push({ name: word, start, end });
  }
  return runs.filter(({ name }) => name.length > 1 && name.length <= MAX_LENGTHS.model && !NOT_A_MODEL.test(name));
}
