import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import type { StoryReport } from '@/lib/headlines/load-reports';
import { rankStories } from '@/lib/headlines/rank';
import type { Ranked } from '@/lib/headlines/stories';
import { getSource } from '@/lib/sources/manage-sources';
import { foldText } from '@/lib/text/terms';
import { parseNameList } from '@/lib/trust/parse-lists';

export const MAX_MUTED_WORDS = 500;

export interface Mutes {
  words: string[];
  sourceIds: string[];
}

export async function loadMutes(db: Db, userId: string | undefined): Promise<Mutes> {
  if (!userId) return NO_MUTES;
  const { mutedWords, mutedSources } = await db.user.findUniqueOrThrow({
    where: { id: userId },
    select: { mutedWords: true, mutedSources: true },
  });
  return { words: mutedWords, sourceIds: mutedSources.map(({ sourceId }) => sourceId) };
}

export async function setMutedWords(db: Db, userId: string, pasted: string): Promise<string[]> {
  const mutedWords = parseNameList(pasted);
  if (mutedWords.length > MAX_MUTED_WORDS || mutedWords.some(({ length }) => length > 100)) {
    throw new BroadsheetError(
      'invalid_input',
      `You can mute up to ${MAX_MUTED_WORDS} words or phrases, of up to 100 characters each.`,
    );
  }
  await db.user.update({ where: { id: userId }, data: { mutedWords } });
  return mutedWords;
}

export async function setSourceMuted(db: Db, userId: string, sourceId: string, muted: boolean): Promise<void> {
  const mute = { userId, sourceId: (await getSource(db, sourceId)).id };
  await (muted
    ? db.mutedSource.createMany({ data: mute, skipDuplicates: true })
    : db.mutedSource.deleteMany({ where: mute }));
}

export const NO_MUTES: Mutes = { words: [], sourceIds: [] };

const CJK = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
/** Chinese and Japanese have no spaces, so each of their characters is a word. "4o" and "4.5" are not "4". */
const WORD = new RegExp(String.raw`${CJK}|(?:(?!${CJK})\p{L})+|\p{N}+(?:\.\p{N}+)*(?:[a-z]{1,2}(?!\p{L}))?|[+#]`, 'gu');
const spaced = (text: string): string => ` ${(foldText(text).match(WORD) ?? []).join(' ')} `;
/** Words that only look like the plural of a shorter one. */
const NO_PLURAL = / (?:news|means|goods|arms|windows|ios|as|is|us|its|has) $/;
const pluralOf = (phrase: string): string =>
  phrase
    .replace(/(?<=[^aeiou])y $/, 'ie ')
    .replace(/(?<=s|x|ch|sh) $/, 'e ')
    .replace(/(?<=\p{L}) $/u, 's ');

/** Whether a headline holds any of the words whole, or its plural, whatever the case and punctuation. */
export function mutedBy(words: readonly string[]): (title: string) => boolean {
  const phrases = words
    .map(spaced)
    .filter((phrase) => phrase.trim())
    .flatMap((phrase) => (NO_PLURAL.test(pluralOf(phrase)) ? [phrase] : [phrase, pluralOf(phrase)]));
  return (title) => {
    const text = spaced(title);
    return phrases.some((phrase) => text.includes(phrase));
  };
}

/** Ranks as if the muted sources were not followed, and leaves out the stories whose headline has a muted word. */
export async function rankUnmuted(
  db: Db,
  reports: StoryReport[],
  now: number | null,
  { words, sourceIds }: Mutes,
): Promise<Ranked[]> {
  const muted = new Set(sourceIds);
  const ranked = rankStories(
    reports.filter(({ sourceId }) => !muted.has(sourceId)),
    now,
  );
  if (words.length === 0) return ranked;

  const leads = await select<{ id: string; title: string }>(
    db,
    sql`SELECT id, title FROM articles WHERE id = ANY(${ranked.map(({ lead }) => lead.id)}::text[])`,
  );
  const isMuted = mutedBy(words);
  const hidden = new Set(leads.filter(({ title }) => isMuted(title)).map(({ id }) => id));
  return ranked.filter(({ lead }) => !hidden.has(lead.id));
}
