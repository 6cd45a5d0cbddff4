// A story in a paragraph and in a line: from its checked summary if it has one, and otherwise in its sources' words.
import type { Db } from '@/lib/db/client';
import type { Story } from '@/lib/headlines/stories';
import { openingsOf, tellStory } from '@/lib/headlines/tell-story';
import { withoutMarkdown } from '@/lib/text/read-markdown';
import { splitSentences } from '@/lib/text/split-sentences';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';

export interface InBrief {
  paragraph: string;
  line: string;
  /** Whether a model wrote the paragraph, and the line. */
  isWritten: boolean;
  isLineWritten: boolean;
}

export const LINES_OF_THE_DAY = 5;
const SENTENCES_QUOTED = 2;
const LONGEST_LINE = 200;

/** Only a summary's first sentence is asked to stand alone. A quoted one may be an anecdote, so the headline serves. */
function inBrief({ note, title }: Story, quoted: string): InBrief {
  const first = splitSentences(note ?? '')[0]?.text ?? '';
  const isLineWritten = first !== '' && first.length <= LONGEST_LINE;
  return {
    paragraph: note ?? quoted,
    line: isLineWritten ? first : withoutMarkers(title),
    isWritten: note !== null,
    isLineWritten,
  };
}

export const lineOf = (story: Story): Pick<InBrief, 'line' | 'isLineWritten'> => inBrief(story, '');

export async function storiesInBrief(db: Db, stories: readonly Story[]): Promise<InBrief[]> {
  const openings = await openingsOf(db, stories);
  return stories.map((story, place) => {
    const all = openings[place] ?? [];
    // Two publishers' openings say the same in other words, while one report's sentences follow on from each other.
    const [best] = tellStory(all, 1);
    const told = tellStory(
      all.filter(({ article }) => article === best?.article),
      SENTENCES_QUOTED,
    );
    const quoted = told.map(({ text }) => withoutMarkdown(text)).join(' ') || story.lead.excerpt;
    return inBrief(story, withoutMarkers(quoted));
  });
}
