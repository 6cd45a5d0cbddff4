import { LOG_JOB } from '@/lib/archive/log/write-log';
import { RESET_JOB } from '@/lib/auth/request-reset';
import { EXTRACT_JOB } from '@/lib/capabilities/extract-facts';
import { localLinksNotice } from '@/lib/core/local-links-notice';
import { canMail } from '@/lib/core/mail';
import { startDispatch } from '@/lib/delivery/dispatch';
import { DELIVER_JOB } from '@/lib/delivery/send';
import { CRAWL_JOB } from '@/lib/ingest/crawl-source';
import { PAGE_JOB } from '@/lib/ingest/fetch-page';
import { MENTIONS_JOB } from '@/lib/ingest/find-earlier-mentions';
import { INDEX_JOB, STORIES_JOB } from '@/lib/ingest/index-articles';
import { NAMES_JOB } from '@/lib/ingest/learn-names';
import { NOTES_JOB } from '@/lib/notes/refresh-notes';
import { FOLLOW_UP_JOBS, JOB_NAMES, type JobHandler, type JobName } from '@/lib/queue/jobs';
import { startWorker } from '@/lib/queue/start-worker';
import type { Runtime } from '@/lib/runtime/runtime';
import { EMBED_JOB } from '@/lib/search/embed-passages';
import { startClock, UPKEEP_JOB } from '@/lib/upkeep/clock';
import { VISIBILITY_JOB } from '@/lib/upkeep/follow-visibility';
import { REBUILD_JOB } from '@/lib/upkeep/rebuild';

const HANDLERS: { [Name in JobName]: JobHandler<Name, Runtime> } = {
  crawl: CRAWL_JOB,
  page: PAGE_JOB,
  stories: STORIES_JOB,
  index: INDEX_JOB,
  names: NAMES_JOB,
  mentions: MENTIONS_JOB,
  embed: EMBED_JOB,
  extract: EXTRACT_JOB,
  notes: NOTES_JOB,
  rebuild: REBUILD_JOB,
  visibility: VISIBILITY_JOB,
  log: LOG_JOB,
  deliver: DELIVER_JOB,
  reset: RESET_JOB,
  upkeep: UPKEEP_JOB,
};

/** Gives the function that stops them. */
export function startWorkers(runtime: Runtime, names: readonly JobName[] = FOLLOW_UP_JOBS): () => Promise<void> {
  const stops = names.map(<Name extends JobName>(name: Name) => startWorker(runtime, name, HANDLERS[name]));
  return async () => void (await Promise.all(stops.map((stop) => stop())));
}

/** All the workers, the clock that sets off crawls and upkeep, and the watch for alerts and digests. Gives the function that stops them. */
export function startBackgroundWork(runtime: Runtime): () => Promise<void> {
  const notice = localLinksNotice(runtime.settings);
  if (notice && canMail(runtime.settings)) runtime.log.warn(notice);
  const stops = [startWorkers(runtime, JOB_NAMES), startClock(runtime), startDispatch(runtime)];
  return async () => void (await Promise.all(stops.map((stop) => stop())));
}
