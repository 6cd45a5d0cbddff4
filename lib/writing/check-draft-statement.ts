import type { Db } from '@/lib/db/client';
import { findNamed } from '@/lib/entities/find-mentions';
import type { Checker, Method } from '@/lib/grounding/check-sentence';
import { checkWritten } from '@/lib/grounding/check-written';
import type { Place, PlacedDraft } from '@/lib/guard/layout';
import { asOutsider } from '@/lib/trust/sanitize-content';
import type { Supported } from './cite';
import { type Evidence, isApproved, sourceOf, wordsOf } from './evidence';
import { isMadeOf, isOurs } from './labels';

export interface Checking extends Checker {
  /** The reader's own, for the names that a heading may have. */
  db: Db;
  /** The reader's words, which labels may use. */
  asked: string;
}

export type Passed = Supported & { by: Method };

/** A cell with its labels, as one sentence. A table may have its subjects in the rows or in the columns. */
export function claimOf({ text, place: { kind, row = '', column = '' } }: PlacedDraft, cited: Evidence[] = []): string {
  if (kind !== 'cell') return text;
  const isName = (label: string): boolean => !isOurs(label) && cited.some((one) => wordsOf(one).includes(label));
  const [subject, aspect] = !isName(row) && isName(column) ? [column, row] : [row, column];
  const asWritten = isName(aspect) ? aspect : aspect.charAt(0).toLowerCase() + aspect.slice(1);
  return `For ${subject}, the ${asWritten} is ${text.replace(/\.$/, '')}.`;
}

/** A known name counts only if the evidence has it, so that it is as visible and as erasable as the statement under it. */
async function allowedHeading({ db, asked }: Checking, heading: string, evidence: string): Promise<string | undefined> {
  const [named = []] = isMadeOf(heading, asked) ? [] : await findNamed(db, [heading]);
  const names = named.map(({ start, end }) => heading.slice(start, end)).filter((name) => evidence.includes(name));
  return isMadeOf(heading, [asked, ...names].join(' ')) ? heading : undefined;
}

/** Null for a cell whose labels may not be shown. A heading that may not be is left out. */
async function allowedPlace(checking: Checking, place: Place, cited: Evidence[]): Promise<Place | null> {
  const { heading, corner, ...rest } = place;
  const evidence = cited.map(wordsOf).join('\n');
  const labels = place.kind === 'cell' ? [place.row ?? '', place.column ?? ''] : [];
  if (!labels.every((label) => isMadeOf(label, `${checking.asked} ${evidence}`))) return null;
  const shownHeading = heading && (await allowedHeading(checking, heading, evidence));
  return {
    ...rest,
    ...(shownHeading && { heading: shownHeading }),
    ...(corner && isMadeOf(corner, checking.asked) && { corner }),
  };
}

/** The statement with its quotes, if this evidence supports it. `stated` are the claims that have passed so far. */
export async function checkAgainst(
  checking: Checking,
  draft: PlacedDraft,
  cited: Evidence[],
  stated: string[],
): Promise<Passed | null> {
  const checked = await checkWritten(checking, claimOf(draft, cited), cited.map(sourceOf), { stated });
  if (!checked.ok) return null;
  // A citation shows its article's headline anyway.
  const isOnlyHeadline = (one: (typeof checked.quotes)[number]): boolean =>
    one.quote === cited[one.source]?.article.title &&
    checked.quotes.some((other) => other !== one && other.source === one.source);
  const support = checked.quotes
    .filter((one) => !isOnlyHeadline(one))
    .map(({ source, quote }) => ({
      passage: cited[source] as Evidence,
      quote: cited[source]?.quote ?? quote,
    }));
  const passages = support.map(({ passage }) => passage);
  const place = await allowedPlace(checking, draft.place, passages);
  if (!place) return null;
  const { by, working } = checked;
  return { text: asOutsider(draft.text), support, place, working, by, isApproved: passages.every(isApproved) };
}
