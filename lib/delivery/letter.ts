import type { SignedCheckpoint } from '@/lib/archive/log/proofs';
import { oneLine } from '@/lib/text/strings';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';

/** A message's words, before any channel's markup. Its only links are to this site. */
export interface Letter {
  subject: string;
  sections: { title: string; items: LetterItem[] }[];
  /** In an admin's digest, so that a copy is kept outside the desk. */
  checkpoint?: SignedCheckpoint;
}

export interface LetterItem {
  title: string;
  summary: string;
  credit: string;
  /** The own words of a briefing's author. */
  comment?: string;
  path: string;
}

/** The page that shows what a message's receiver did not get. */
export const messagePath = ({ pageKey }: { pageKey: string }): string => `/alerts/messages/${pageKey}`;

const WORD_JOINER = '\u2060';

/** One line in which no mail or chat program finds a link or somebody to notify. An invisible joiner parts what they would match. */
export function inert(text: string): string {
  return oneLine(withoutMarkers(text).replace(/\p{Cc}/gu, ' '))
    .replace(/\b[a-z][a-z\d+.-]{0,20}:\/\/\S*/gi, '(link removed)')
    .replace(/(?<=[\p{L}\d])\.(?=\p{L}{2})|(?<=\d\.\d{1,3}\.\d{1,3})\.(?=\d)|@|\](?=\()/gu, `$&${WORD_JOINER}`);
}

/** The fullest form that fits: whole, then without summaries, then with fewer items and a link to the rest. */
export function fitted(letter: Letter, restPath: string, fits: (letter: Letter) => boolean): Letter {
  if (fits(letter)) return letter;
  const items = letter.sections.flatMap((section) => section.items).filter(({ path }) => path !== restPath);
  const isCut = items.length < letter.sections.flatMap((section) => section.items).length;
  const rest = { title: '', items: [{ title: 'The rest', summary: '', credit: '', path: restPath }] };
  for (let count = items.length; ; count -= 1) {
    const kept = items.slice(0, count);
    const sections = letter.sections
      .map(({ title, items: own }) => ({
        title,
        items: own.filter((item) => kept.includes(item)).map((item) => ({ ...item, summary: '' })),
      }))
      .filter((section) => section.items.length > 0);
    const shorter = { ...letter, sections: isCut || count < items.length ? [...sections, rest] : sections };
    if (count === 0 || fits(shorter)) return shorter;
  }
}
