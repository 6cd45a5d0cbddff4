import { SHORTENED_MONTH } from './months';

export interface Sentence<T = string> {
  text: T;
  start: number;
  end: number;
}

/** What may follow a full stop and still belong to its sentence. */
export const CLOSERS = String.raw`"'”’»)\]」』）*_`;
/** How much text on either side of a full stop decides whether it ends a sentence. */
export const CONTEXT_LENGTH = 24;

const CANDIDATE = new RegExp(
  String.raw`\[QUARANTINED_URL: [^\[\]\n]{0,300}\]|([\n\r\u2028\u2029])|([.!?…。！？｡।؟]+)[${CLOSERS}]*`,
  'g',
);
const NEEDS_NO_SPACE = /[。！？｡]/;
const NEVER_LAST = /^(?:Mrs?|Ms|Dr|Prof|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Rev|Mt|[Vv]s|v|cf|[Ee]\.g|[Ii]\.e|approx|incl|esp)$/;
const BEFORE_A_NUMBER = new RegExp(`^(?:nos?|figs?|vol|pp?|sec|art|eq|ver|ca|est|${SHORTENED_MONTH})$`, 'i');
const SOMETIMES_LAST = /^(?:\p{Lu}|(?:\p{L}{1,2}\.)+\p{L}|Inc|Corp|Co|Ltd|Bros|Jr|Sr|St|Ave|Dept|Univ|Calif|etc|al)$/u;
const USUAL_OPENER =
  /^["“]?(?:The|An?|Its?|In|On|At|As|He|She|They|We|Th(?:is|at|ese|ose|eir|ere)|But|And|However|For|If|When|Both)[\s,'’]/;
const LIST_NUMBER = /^[\s*#]*\d{1,2}$/;

/** Whether `stop` (the marks and any closing quotes) ends the sentence `before` it. `after` starts at the next word. */
export function endsSentence(before: string, stop: string, after: string): boolean {
  if (NEEDS_NO_SPACE.test(stop)) return true;
  const goesOn = /^[\p{Ll},;]/u.test(after);
  if (stop !== '.') return !goesOn;
  if (before.length < CONTEXT_LENGTH && LIST_NUMBER.test(before)) return false;

  const word = /[\p{L}\p{N}.-]*$/u.exec(before.slice(-CONTEXT_LENGTH))?.[0] ?? '';
  if (NEVER_LAST.test(word)) return false;
  if (BEFORE_A_NUMBER.test(word) && /^\d/.test(after)) return false;
  if (SOMETIMES_LAST.test(word)) return USUAL_OPENER.test(after);
  // Sentences do start with "xAI" or "llama.cpp", so lower case only suggests an abbreviation after a short word.
  return !(goesOn && /^\p{L}{1,4}$/u.test(word) && !/^\p{Ll}\p{Lu}/u.test(after));
}

/** The sentences of a text, as trimmed exact slices. A line break always ends one. */
export function splitSentences<T extends string>(text: T): Sentence<T>[] {
  const sentences: Sentence<T>[] = [];
  let from = 0;
  const cutAt = (to: number): void => {
    const slice = text.slice(from, to).trimStart();
    const start = to - slice.length;
    const trimmed = slice.trimEnd();
    if (trimmed) sentences.push({ text: trimmed as T, start, end: start + trimmed.length });
    from = to;
  };

  for (const { 0: stop, 1: lineBreak, 2: marks, index } of text.matchAll(CANDIDATE)) {
    const end = index + stop.length;
    if (lineBreak) cutAt(end);
    if (!marks || !(/\s/.test(text.charAt(end)) || NEEDS_NO_SPACE.test(marks))) continue;
    const before = text.slice(Math.max(from, index - CONTEXT_LENGTH), index);
    if (endsSentence(before, stop, text.slice(end, end + CONTEXT_LENGTH).trimStart())) cutAt(end);
  }
  cutAt(text.length);
  return sentences;
}
