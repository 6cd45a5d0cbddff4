/** Each kind of background work, and its payload: ids and codes only, so that erasure has nothing to find here. */
export interface Jobs {
  crawl: { sourceId: string };
  page: { articleId: string };
  stories: { articleIds: string[] };
  index: { articleIds: string[] };
  /** Articles to learn names from. Those of an upgrade are searched for the known names too. */
  names: { articleIds: string[]; isUpgrade?: boolean };
  /** Names that are new, which earlier articles may hold. */
  mentions: { entityIds: string[] };
  /** Of each article the first passage, or the others, or with no `part` all. */
  embed: { articleIds: string[]; part?: 'opening' | 'rest' };
  /** A long article goes to a model a part at a time. */
  extract: { articleId: string; part?: number };
  notes: Record<string, never>;
  /** The articles after `after`, in the order of their ids, of one source or of all; or some; or those that the denylist bears on. */
  rebuild: { sourceId?: string; after?: string } | { articleIds: string[] } | { namesAfter: string };
  /** A source was opened or closed. */
  visibility: Record<string, never>;
  /** Sightings or erasures wait for their leaves. */
  log: Record<string, never>;
  deliver: { subscriptionId: string };
  /** Mails a reset link that somebody asked for. `userId` is null if the address has no account. */
  reset: { userId: string | null; askedAt: number };
  upkeep: { task: 'schedule' | 'notes' | 'vectors' | 'tidy' | 'upgrade' | 'backup' | 'erasures' | 'log' | 'troubles' };
}

export type JobName = keyof Jobs;

export const JOB_NAMES = [
  'crawl',
  'page',
  'stories',
  'index',
  'names',
  'mentions',
  'embed',
  'extract',
  'notes',
  'rebuild',
  'visibility',
  'log',
  'deliver',
  'reset',
  'upkeep',
] as const satisfies JobName[];

/** The work that follows from what has come in, as against what the clock sets off. */
export const FOLLOW_UP_JOBS = JOB_NAMES.filter((name) => !['crawl', 'deliver', 'reset', 'upkeep'].includes(name));

/** How one kind of job is done. It lives beside the work, and `C` is the least context that the work needs. */
export interface JobHandler<N extends JobName, C> {
  /** How many calls of `run` may be under way at once. */
  concurrency: number;
  /** How many waiting jobs one call takes together. */
  batch?: number;
  /** Must be safe to repeat. An error with a `retryAt` puts the jobs off until then, and counts as no failure. */
  run(context: C, payloads: [Jobs[N], ...Jobs[N][]], signal: AbortSignal): Promise<unknown>;
}
