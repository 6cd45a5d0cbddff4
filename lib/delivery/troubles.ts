// The troubles that admins are told of, and their words. No error is ever quoted, since one may hold an address or a path.
import { newId } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import type { LetterItem } from './letter';

/** The subject of a `source` is its id, and that of a `backup` or a `budget` is one of the codes below. */
export type TroubleKind = 'backup' | 'disk' | 'budget' | 'source';

export const SOURCE_FAILING_DAYS = 3;

const WORDS: Record<string, Pick<LetterItem, 'title' | 'summary'>> = {
  'backup daily': {
    title: 'The daily backup failed',
    summary: "It is tried again by itself. The server's log says why it failed.",
  },
  'backup command': {
    title: 'A backup failed',
    summary: 'The command "broadsheet backup" did not finish its copy. Its output says why.',
  },
  'disk data': {
    title: 'The disk is running low',
    summary: 'Free some space on the disk of the data folder. When it is nearly full, no more news is stored.',
  },
  'budget answers': {
    title: 'The daily budget for answers is spent',
    summary: 'Until midnight UTC, questions are answered with quotes. BROADSHEET_DAILY_TOKENS sets the budget.',
  },
  'budget background': {
    title: 'The daily budget for facts and summaries is spent',
    summary: 'That work waits until midnight UTC. BROADSHEET_DAILY_TOKENS sets the budget.',
  },
};

/** Does nothing if that trouble is going on already. */
export async function beginTroubles(db: Db, kind: TroubleKind, subjects: string[]): Promise<void> {
  if (subjects.length === 0) return;
  const data = subjects.map((subject) => ({ id: newId(), kind, subject }));
  await db.trouble.createMany({ data, skipDuplicates: true });
}

/** These are now all the troubles of their kind, and any other is over. */
export async function setTroubles(db: Db, kind: TroubleKind, subjects: string[]): Promise<void> {
  await db.trouble.deleteMany({ where: { kind, subject: { notIn: subjects } } });
  await beginTroubles(db, kind, subjects);
}

/** Those of these troubles that are not over. */
export async function troubleItems(db: Db, ids: string[]): Promise<LetterItem[]> {
  const troubles = await db.trouble.findMany({ where: { id: { in: ids } }, orderBy: { id: 'asc' } });
  const ofDesk = troubles.flatMap(({ kind, subject }) => WORDS[`${kind} ${subject}`] ?? []);
  const sources = await db.source.findMany({
    where: { id: { in: troubles.filter(({ kind }) => kind === 'source').map(({ subject }) => subject) } },
    select: { id: true, publisher: { select: { name: true } } },
    orderBy: { id: 'asc' },
  });
  return [
    ...ofDesk.map((words) => ({ ...words, credit: '', path: '/status' })),
    ...sources.map(({ id, publisher }) => ({
      title: `A source of ${publisher.name} has failed for ${SOURCE_FAILING_DAYS} days`,
      summary: "The source's page says why.",
      credit: '',
      path: `/sources/${id}`,
    })),
  ];
}
