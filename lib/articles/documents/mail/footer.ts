// What a mailing service adds around a newsletter: why it came, and how to leave the list.
import { sumBy } from 'es-toolkit';
import { pattern } from '@/lib/text/patterns';
import { splitSentences } from '@/lib/text/split-sentences';

export interface BodyLine {
  text: string;
  /** `at` is a place in `text`. */
  links: { url: string; at: number }[];
}

/** Each is how a sentence to the subscriber begins, so that news about subscriptions is not taken for one. */
const NOTICES = [
  pattern`^(?:click (?:here )?to |to |you (?:can|may) (?:also )?|(?:if you|want to|don.t want) .{0,80})
    (?:unsubscribe|stop receiving)\b`,
  pattern`(?:^|[|·•] ?)unsubscribe(?:$| ?[|·•:.<(\[]| (?:here|from|at|or|instantly|https?)\b)`,
  pattern`^you(?:.re| are| have)? (?:receiv(?:ed|ing)|getting|got) this (?:e-?mail|message|newsletter|because)\b`,
  pattern`^(?:this (?:e-?mail |message |newsletter )?was )?sent to \S+@`,
  pattern`^(?:if you )?(?:no longer|don.t|do not) (?:want|wish) to receive\b`,
  pattern`^(?:manage|update) (?:your )?(?:e-?mail |subscription )?(?:preferences|subscription)\b`,
  pattern`^(?:view|read) (?:this |it )?(?:e-?mail |newsletter |post )?(?:in (?:your |a )?browser|online$|on the web)`,
];
const LEAVING_LINK = /\/(?:unsubscribe|opt-?out)(?:[/?.]|$)/i;
const COPYRIGHT = /^(?:©|\(c\) ?\d|copyright (?:©|\(c\)|\d{4}))|^all rights reserved\b/i;

// These are set by judgement. Each keeps the cutting away from the newsletter's own words.
const HEAD_LINES = 3;
const FOOT_LINES = 12;
const LONGEST_NOTICE = 400;
const IMPRINT_LINES = 4;
const LONGEST_IMPRINT_LINE = 100;

/** Where a notice begins in a line, or null. */
function noticeStart({ text, links }: BodyLine, leavingLinks: string): number | null {
  const exits = links.filter(({ url }) => LEAVING_LINK.test(url) || leavingLinks.includes(`<${url}>`));
  const first = splitSentences(text.replace(/\s/g, ' ')).find(
    ({ text: sentence, start, end }) =>
      text.length - start <= LONGEST_NOTICE + sumBy(links, ({ url }) => (text.includes(url) ? url.length : 0)) &&
      (exits.some(({ at }) => at >= start && at < end) ||
        NOTICES.some((notice) => notice.test(sentence.replace(/ +/g, ' ')))),
  );
  return first?.start ?? null;
}

/** A postal address, a firm's name or a copyright. */
function isImprint({ text }: BodyLine): boolean {
  const words = text.replace(/https?:\S+/g, '').trim();
  return COPYRIGHT.test(words) || (words.length <= LONGEST_IMPRINT_LINE && !/[.!?。]["”’)]?$/.test(words));
}

/** For each line that has such words, how much of its start is the newsletter's own. `leavingLinks` is List-Unsubscribe. */
export function findFooter<SomeLine extends BodyLine>(body: SomeLine[], leavingLinks: string): Map<SomeLine, number> {
  const lines = body.filter(({ text }) => text.trim());
  const cuts = new Map<SomeLine, number>();
  for (const line of new Set([...lines.slice(0, HEAD_LINES), ...lines.slice(-FOOT_LINES)])) {
    const start = noticeStart(line, leavingLinks);
    if (start !== null) cuts.set(line, start);
  }
  const last = lines.findLastIndex((line) => cuts.has(line));
  const followsText = lines.slice(0, Math.max(0, last)).some((line) => !cuts.has(line) && !isImprint(line));
  if (!followsText) return cuts;

  const after = lines.slice(last + 1);
  if (after.length <= IMPRINT_LINES && after.every(isImprint)) for (const line of after) cuts.set(line, 0);
  for (const line of lines.slice(-FOOT_LINES))
    if (COPYRIGHT.test(line.text.trim()) && line.text.length <= LONGEST_IMPRINT_LINE) cuts.set(line, 0);
  return cuts;
}
