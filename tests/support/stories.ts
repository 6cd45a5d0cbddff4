import { sha256 } from '@/lib/core/ids';
import { fromNow, HOUR } from '@/lib/core/time';

/** Words that no other seed gives, so that articles made of them never join one story. */
export function madeUpWords(seed, count) {
  return Array.from({ length: count }, (_, index) =>
    sha256(`${seed} ${index}`)
      .slice(0, 8)
      .replace(/\d/g, (digit) => 'ghikmnoruv'[digit]),
  ).join(' ');
}

/** An article that is a story of its own, unless another has the same `subject`. */
export function lone(publisher, subject, more = {}) {
  return {
    url: `https://${publisher}.example/${encodeURIComponent(subject)}`,
    publisher,
    title: `${madeUpWords(subject, 5)} ${subject}`,
    text: `${madeUpWords(subject, 12)} ${madeUpWords(publisher + subject, 14)}.`,
    ...more,
  };
}

export const hoursAgo = (hours) => fromNow(-hours * HOUR).toISOString();
