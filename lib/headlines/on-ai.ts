import type { Db } from '@/lib/db/client';
import type { Audience } from '@/lib/db/visitors/audience';
import { findNamedByAudience } from '@/lib/entities/find-mentions';
import { patternWith } from '@/lib/text/patterns';
import { openingOf } from './story-features';

const AI_WORDS = patternWith('')`\b(?:A\.?I\b|AGI|LLMs?|GPUs?|[Cc]hatbots?|ChatGPT|
  [Aa]rtificial [Ii]ntelligence|(?:[Mm]achine|[Dd]eep)[- ][Ll]earning|[Nn]eural|[Ll]anguage [Mm]odel|[Gg]enerative|
  [Aa]gentic|[Dd]eepfake|\w+AI\b)`;
const CHARACTERS_READ = 1500;

/** For a source that is ranked only when it is on AI: whether each report says so, or names a known model. */
export async function areOnAi(
  db: Db,
  reports: { title: string; text: string; audience: Audience }[],
): Promise<boolean[]> {
  const saysSo = reports.map(({ title, text }) => AI_WORDS.test(`${title}\n${text.slice(0, CHARACTERS_READ)}`));
  const named = await findNamedByAudience(
    db,
    reports.map(({ title, text }, place) => (saysSo[place] ? '' : openingOf(title, text).join('\n'))),
  );
  return reports.map(
    ({ audience }, place) => saysSo[place] || (named[audience][place] ?? []).some(({ kind }) => kind === 'model'),
  );
}
