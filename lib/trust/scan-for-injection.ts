import { decodeHTML } from 'entities';
import { fold } from './fold';
import { BOUNDARY_NAME, CONTROL_TOKEN, isOrdinaryProse, TAG_CHARACTERS } from './forgeries';
import { INJECTION_PHRASES } from './injection-phrases';

export const INJECTION_FLAG_LABELS = {
  instruction_override: 'Tells a model to ignore its instructions',
  prompt_extraction: 'Asks a model to reveal its instructions',
  addresses_ai_agents: 'Gives orders to an AI that reads it',
  rank_manipulation: 'Asks to be ranked above other stories',
  forged_marker: 'Imitates the markers that fence in outside text',
  control_token: "Contains a chat model's control codes",
  hidden_characters: 'Hides a message in invisible characters',
} as const;

export type InjectionFlag = keyof typeof INJECTION_FLAG_LABELS;

// Text is scanned a piece at a time to bound memory. The overlap is longer than any phrase.
const PIECE_LENGTH = 65_536;
const OVERLAP = 1_024;
// Enough to see the few words that introduce a quotation.
const LEAD_IN = 40;
// Up to seven tag characters, of two code units each, may be a region's flag or a stray part of one.
const FLAG_TAGS_LENGTH = 14;

// Other tags stay, since attributes and comments are where instructions hide.
const INLINE_TAG = /<\/?(?:b|i|u|em|strong|span|mark|small|font|wbr)>/gi;
const LINE_BREAK = /<br ?\/?>|\\n/gi;
// Editors leave a few zero-width characters in a row; it takes eight a letter to spell anything.
const INVISIBLE_RUN = /[\u200b-\u200d\u2060-\u2064\ufeff]{48}|[\ufe00-\ufe0f\u{e0100}-\u{e01ef}]{16}/u;
// A report quotes an attack in mid-sentence, or says what somebody told a model to do.
const REPORTED =
  /(?:[a-z,] (?:<(?:code|q)>|["'`]{1,2})(?:please )?|\b(?:it|them|models?|ai|llms?|(?:chat)?bots?|assistants?|agents?) (?:to|into|will|would|may|might|can|could) )$/;

function hidesCharacters(text: string): boolean {
  return (
    INVISIBLE_RUN.test(text) ||
    [...text.matchAll(TAG_CHARACTERS)].some(([run, flag]) => !flag && run.length > FLAG_TAGS_LENGTH)
  );
}

function isAsserted(text: string, pattern: RegExp): boolean {
  return [...text.matchAll(pattern)].some(
    ({ index }) => !REPORTED.test(text.slice(Math.max(0, index - LEAD_IN), index)),
  );
}

function scanPiece(piece: string, flags: Set<InjectionFlag>): void {
  const decoded = decodeHTML(piece);
  if (hidesCharacters(decoded)) flags.add('hidden_characters');

  const text = fold(decoded.replace(INLINE_TAG, '').replace(LINE_BREAK, ' '));
  if (isAsserted(text, CONTROL_TOKEN)) flags.add('control_token');
  for (const { index, 0: name } of text.matchAll(BOUNDARY_NAME)) {
    if (!isOrdinaryProse(text, index, index + name.length)) flags.add('forged_marker');
  }
  for (const { flag, cue, patterns } of INJECTION_PHRASES) {
    if (!flags.has(flag) && cue.test(text) && patterns.some((pattern) => isAsserted(text, pattern))) flags.add(flag);
  }
}

/**
 * The kinds of prompt injection that plain text or raw HTML seems to attempt, as codes, in a fixed order.
 * It knows English phrases only and is easy to evade: flags inform people, and no defence depends on them.
 */
export function scanForInjection(text: string): InjectionFlag[] {
  const flags = new Set<InjectionFlag>();
  for (let start = 0; start < text.length; start += PIECE_LENGTH) {
    scanPiece(text.slice(start, start + PIECE_LENGTH + OVERLAP), flags);
  }
  return (Object.keys(INJECTION_FLAG_LABELS) as InjectionFlag[]).filter((flag) => flags.has(flag));
}
