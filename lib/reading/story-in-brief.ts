// A story in a paragraph and in a line: from its checked summary if it has one, and otherwise in its sources' words.
import type { ArticleSummary } from '@/lib/articles/article-summary';
import type { Db } from '@/lib/db/client';
import type { Story } from '@/lib/headlines/stories';
import { openingsOf, tellStory } from '@/lib/headlines/tell-story';
import { withoutMarkdown } from '@/lib/text/read-markdown';
import { splitSentences } from '@/lib/text/split-sentences';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';

export const LINES_OF_THE_DAY = 5;
const SENTENCES_QUOTED = 2;
const LONGEST_LINE = 200;

/** Only a summary's first sentence is asked to stand alone. A quoted one may be an anecdote, so the headline serves. */
export function lineOf({ note, title }: Story): { line: string; isLineWritten: boolean } {
  const first = splitSentences(note ?? '')[0]?.text ?? '';
  const isLineWritten = first !== '' && first.length <= LONGEST_LINE;
  return { line: isLineWritten ? first : withoutMarkers(title), isLineWritten };
}

export interface Paragraph {
  text: string;
  /** The report whose words they are. Missing if a model wrote them. */
  quoted?: ArticleSummary;
}

export async function paragraphsOf(db: Db, stories: readonly Story[]): Promise<Paragraph[]> {
  const openings = await openingsOf(db, stories);
  return stories.map(({ note, lead }, place) => {
    if (note) return { text: note };
    const all = openings[place] ?? [];
    // Two publishers' openings say the same in other words, while one report's sentences follow on from each other.
    const quoted = tellStory(all, 1)[0]?.article ?? lead;
    const told = tellStory(
      all.filter(({ article }) => article === quoted),
      SENTENCES_QUOTED,
    );
    return { text: withoutMarkers(told.map(({ text }) => withoutMarkdown(text)).join(' ') || quoted.excerpt), quoted };
  });
}
