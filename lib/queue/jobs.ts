/** Each kind of background work, and its payload: ids and codes only, so that erasure has nothing to find here. */
export interface Jobs {
  crawl: { sourceId: string };
  page: { articleId: string };
  stories: { articleIds: string[] };
  index: { articleIds: string[] };
  embed: { articleIds: string[] };
  /** A long article goes to a model a part at a time. */
  extract: { articleId: string; part?: number };
  notes: Record<string, never>;
  /** The articles after `after`, in the order of their ids, of one source or of all. */
  rebuild: { sourceId?: string; after?: string } | { articleIds: string[] };
  upkeep: { task: 'schedule' | 'notes' | 'vectors' | 'tidy' | 'backup' };
}

export type JobName = keyof Jobs;

export const JOB_NAMES = [
  'crawl',
  'page',
  'stories',
  'index',
  'embed',
  'extract',
  'notes',
  'rebuild',
  'upkeep',
] as const satisfies JobName[];

/** The work that follows from what has come in, as against what the clock sets off. */
export const FOLLOW_UP_JOBS = JOB_NAMES.filter((name) => name !== 'crawl' && name !== 'upkeep');
