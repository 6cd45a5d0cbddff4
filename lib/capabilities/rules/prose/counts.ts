import type { FoundNumber } from '@/lib/text/numbers';
import { around, pattern } from '@/lib/text/patterns';
import type { Field } from '../../fields';
import type { Finding } from '../finding';
import { countsIn } from '../values/counts';
import { countsParameters } from './parameters';
import { tokenField } from './token-limits';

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

const SIZE_LIST = pattern`\b(?:sizes?|variants|scales)\b[^.\d]{0,30}$`;
const A_YEAR = /^(?:19\d\d|20[0-3]\d)$/;
const LISTED = /^(?:,? (?:and|or|&) |, |\/)$/;

const COMPARED = pattern`\b(?:from|against|versus|compared (?:to|with)|(?:out|stop\w{0,3}|capped|stays|remains) at|(?:limited|confined) to|
  manage[sd]|offer(?:s|ed)|ha[sd]|gets|takes|reache[sd]|handle[sd]|\d['’]s)(?: (?:only|just|the))? $`;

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
    // The end of a name, as in "Heron-8B".
    if (/[A-Za-z\d]-$/.test(before) && !/^[ -](?:param|token)/.test(after)) continue;
    const isList = list.length > 1;
    const isSize =
      countsParameters(text.slice(span.start, span.end), before, after) || (isList && SIZE_LIST.test(before));
    const stated = isSize ? 'parameters' : tokenField(before, after);
    const isEcho = COMPARED.test(before) || (findings.length > 0 && /\b(?:at|with|to) $/.test(before));
    const isCompared = isEcho && /^(?: tokens)?(?:[.,;]|$| (?:in|for|on) [A-Z])/.test(after);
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
