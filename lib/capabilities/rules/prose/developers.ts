import { STOP_WORDS } from '@/lib/text/stop-words';
import { around, type Finding } from '../finding';
import { PLAIN_WORDS, RESELLER } from '../name-words';
import type { Mention } from '../names/candidates';

const FIRM = String.raw`((?:[A-Z]|x(?=AI))[\w&-]{1,24}(?: [A-Z][\w&-]{1,24}){0,2})`;
const RELEASED_BY = new RegExp(
  String.raw`${FIRM} (?:has |today |just ){0,2}(?:released|launched|unveiled|introduced|announced|open-sourced) (?:its |the )?(?:new )?$`,
);
const MADE_BY = new RegExp(
  String.raw`^(?:,| is| was)(?: an? (?:[\w-]{1,20} ){0,4}model)? (?:(?:developed|made|built|trained|created) by|(?<=model )from) ${FIRM}`,
);
const IS_RESELLER = new RegExp(`^(?:${RESELLER})$`);

function isFirm(name: string): boolean {
  const first = name.toLowerCase().split(' ', 1).join('');
  return !STOP_WORDS.has(first) && !PLAIN_WORDS.has(first) && !IS_RESELLER.test(name);
}

/** Who made each model that a sentence names. A finding has the span of the name that it is about. */
export function findDevelopers(text: string, mentions: Mention[]): Finding[] {
  return mentions.flatMap(({ start, end }) => {
    const { before, after } = around(text, { start, end });
    const firm = (RELEASED_BY.exec(before) ?? MADE_BY.exec(after))?.[1];
    return firm && isFirm(firm) ? { field: 'developer', value: firm, start, end } : [];
  });
}
