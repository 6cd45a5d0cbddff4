import type { FoundNumber } from '@/lib/grounding/numbers';
import type { Field } from '../../fields';
import { around, pattern, type Finding } from '../finding';
import { countsIn } from '../values/counts';

/** Outside these, a number counts something else: training data, users, layers. */
const RANGES: Partial<Record<Field, [number, number]>> = {
  context_window: [512, 1e8],
  max_output_tokens: [256, 2e6],
  parameters: [1e6, 2e13],
};

export function isPlausible(field: Field, value: number): boolean {
  const [least, most] = RANGES[field] ?? [0, Infinity];
  return value >= least && value <= most;
}

const ADJECTIVES = String.raw`(?:[ -](?:total|native|long|max|maximum|input|full|effective|default|usable|extended)){0,2}`;
const TOKENS = String.raw`\+?(?:[ -]tokens?)?`;
/** The words from a label to its value, which may pass over a name or an earlier value. */
const LINK = String.raw`(?:[^;]{0,70}\b(?:of|to|is|at|now|reaches|spans|holds|covers|fits|from)| ?[:(=,])?(?: (?:an?|up to|just|only|about|around|roughly|nearly|over|some|full))* ?~?$`;
const ENDS_HERE = String.raw`^(?:\+?[ -]tokens?\b|[,.;:)]|$| ?[(—–]| (?:and|to|with|for|in|on|of|using|by|via|which|while|but|through|natively|that)\b)`;
const IS_BARE = pattern`${ENDS_HERE}`;

const ACTIVE_BEFORE = pattern`\b(?:activat\w{1,4}|active(?: param\w{1,6})?(?: count)?(?: is| of|:)?|uses only|using only)(?: (?:only|just|about|around|approximately|roughly|an average of|[\d.]{1,6}B? to))* ?[~∼]?$|[\dB][~∼–-]$`;
const A_RANGE = pattern`\b(?:rang\w{1,3} from|between) [\d.]{1,6} ?\w{0,7} (?:to|and) $`;
const ACTIVE_AFTER = pattern`^[ -]param\w{1,6}(?: (?:are|is|being|that are))? (?:activ|used|in use|engaged|fire|per (?:token|word|query|forward)|for (?:each|any)|at a time|(?:\w{1,12} ){0,2}(?:encoder|transformer \(ViT|adapter|projector|head)\b)`;
const PARAMETERS_AFTER = pattern`^\+?(?:[ -](?:total|trainable))?[ -]param(?:eter)?s?\b|^-A\d|^ \([\d.]{1,6}B activ|^ (?:in )?total\b(?! tokens)`;
const PARAMETERS_BEFORE = pattern`\b(?:parameter (?:count|size|scale)|(?:total|number of) param(?:eter)?s|model size)${LINK}`;
const SIZED_MODEL = pattern`^ (?:(?:dense|sparse|MoE|mixture-of-experts|language|base|parameter) ){0,3}(?:model|LLM|MoE|size|variant|version)s?\b`;
const SIZE_LIST = pattern`\b(?:sizes?|variants|scales)\b[^.\d]{0,30}$`;
const A_YEAR = /^(?:19\d\d|20[0-3]\d)$/;
const LISTED = /^(?:,? (?:and|or|&) |, |\/)$/;

const OUTPUT_AFTER = pattern`^${TOKENS}(?: of)?(?: max(?:imum)?)?[ -](?:output|completion)\b|^ tokens (?:in (?:a|one) (?:single )?|per )(?:response|reply)`;
const OUTPUT_BEFORE = pattern`\b(?:(?:max(?:imum|\.)? (?:output|completion|generation)|output (?:token )?(?:limit|length|cap|window))${LINK}|
  (?:outputs?|generat\w{1,3}|produc\w{1,3}|writes?|repl(?:y|ies)|respon\w{1,3})(?: of| with| can (?:be|run))? (?:up to|as many as|at most|to) $)`;
const CONTEXT_AFTER = pattern`^${TOKENS}(?: \([^()]{1,20}\))?(?: of| in)?${ADJECTIVES}[ -](?:context|ctx|window|sequence length)|^ (?:input tokens|tokens of input)\b`;
const CONTEXT_BEFORE = pattern`\b(?:contexts?|sequence lengths?|window|input (?:length|limit))(?:[ -](?:window|length|size|limit)s?)?${LINK}`;
const HOLDS = pattern`\b(?:handl|hold|read|process|accept|tak|support|ingest|digest|fit|remember|keep|attend|consider|swallow|inputs?|prompts?|extend|extensible|feed|work with|see|juggl|stretch)\w{0,3}\b[^,;\d]{0,40}$`;
/** Without such a word, a number of output tokens is what one request happened to use. */
const A_LIMIT = pattern`\b(?:up to|max|limit|cap|context|window|support|can |as many as)`;
const AT_ONCE = pattern`^ tokens (?:of text )?(?:at (?:a time|once)|in (?:one|a single) (?:go|prompt|request|pass))`;
const NOT_A_LIMIT = pattern`^${TOKENS} (?:(?:per|a|an|each|every) (?:sec|min|hour|day|week|month)|of (?:training|data))|^${TOKENS} ?/`;
const IN_TRAINING = pattern`\b(?:(?:pre-?)?train(?:ed|ing)? (?:on|with|for|at|over)|vocab\w{0,6}|tokenizer|budget|costs?|price[ds]?|\$[\d.]{1,6})\b[^,;]{0,30}$|
  \b(?:above|beyond|below|exceed\w{0,3}|(?:longer|more|fewer) than) $`;

const COMPARED = pattern`\b(?:from|against|versus|compared (?:to|with)|(?:out|stop\w{0,3}|capped|stays|remains) at|(?:limited|confined) to|
  manage[sd]|offer(?:s|ed)|ha[sd]|gets|takes|reache[sd]|handle[sd]|\d['’]s)(?: (?:only|just|the))? $`;

function tokenField(before: string, after: string): Field | undefined {
  if (NOT_A_LIMIT.test(after)) return undefined;
  if (OUTPUT_AFTER.test(after) && !A_LIMIT.test(before + after)) return undefined;
  if (OUTPUT_AFTER.test(after))
    return /\$|cents/.test(before + after) && /(?:per|\/|every|for) ?$/.test(before) ? undefined : 'max_output_tokens';
  if (/(?:\bper|\/|\bevery) ?$/.test(before)) return undefined;
  if (CONTEXT_AFTER.test(after) && !/^ (?:input )?tokens.*(?:\$|cents)/.test(after)) return 'context_window';
  if (!IS_BARE.test(after) || IN_TRAINING.test(before)) return undefined;
  if (/\$\d/.test(before.slice(-40)) && !CONTEXT_BEFORE.test(before)) return undefined;
  if (OUTPUT_BEFORE.test(before)) return 'max_output_tokens';
  const isHeld =
    /^[ -]tokens?\b/i.test(after) && (HOLDS.test(before) || AT_ONCE.test(after)) && !/\$|cents/.test(after);
  return isHeld || CONTEXT_BEFORE.test(before) ? 'context_window' : undefined;
}

function countsParameters(written: string, before: string, after: string): boolean {
  if (ACTIVE_BEFORE.test(before) || A_RANGE.test(before) || ACTIVE_AFTER.test(after)) return false;
  if (PARAMETERS_AFTER.test(after)) return true;
  if (/\d[BT]$/.test(written) && SIZED_MODEL.test(after)) return true;
  return (
    IS_BARE.test(after) && !/^[ -]token/.test(after) && PARAMETERS_BEFORE.test(before) && !/activ[^,;]*$/i.test(before)
  );
}

/** Numbers that run on as a list, as in "1B, 3B and 8B". */
function listsOf(text: string, numbers: FoundNumber[]): [FoundNumber, ...FoundNumber[]][] {
  const lists: [FoundNumber, ...FoundNumber[]][] = [];
  const isSize = (number?: FoundNumber): boolean =>
    !!number && /\d(?:[KBMT]| [mb]illion)$/i.test(text.slice(number.start, number.end));
  for (const [index, number] of numbers.entries()) {
    const previous = numbers[index - 1];
    const goesOn = isSize(previous) && isSize(number) && LISTED.test(text.slice(previous?.end, number.start));
    if (goesOn) lists.at(-1)?.push(number);
    else lists.push([number]);
  }
  return lists;
}

/**
 * Context windows, output limits and parameter counts. `lastField` is what the sentence before spoke of, since a
 * comparison leaves the unit out: "Heron 1 stopped at 8,000."
 */
export function findCounts(text: string, lastField?: Field): Finding[] {
  const findings: Finding[] = [];
  const numbers = countsIn(text).filter(({ unit }) => !unit);
  for (const list of listsOf(text, numbers)) {
    const span = { start: list[0].start, end: list.at(-1)?.end ?? list[0].end };
    const { before, after } = around(text, span);
    if (/[A-Za-z\d]-$/.test(before) && !/^[ -](?:param|token)/.test(after)) continue;
    const isList = list.length > 1;
    const isSize =
      countsParameters(text.slice(span.start, span.end), before, after) || (isList && SIZE_LIST.test(before));
    const stated = isSize ? 'parameters' : tokenField(before, after);
    const isCompared = /^(?: tokens)?(?:[.,;]|$| (?:in|for|on) [A-Z])/.test(after) && COMPARED.test(before);
    const field = stated ?? (isCompared ? (findings.at(-1)?.field ?? lastField) : undefined);
    // The share of a window that is for input is not a second window.
    const isShare = field === findings.at(-1)?.field && after.startsWith(' input');
    if (!field || !RANGES[field] || isShare) continue;
    for (const [index, { start, end, value }] of list.entries()) {
      const written = text.slice(start, end);
      if (!isPlausible(field, value) || A_YEAR.test(written)) continue;
      const listed = isList ? { index, length: list.length } : undefined;
      findings.push({ field, value: String(value), ...span, size: isSize ? written : undefined, listed });
    }
  }
  return findings;
}
