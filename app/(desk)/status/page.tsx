import { OUTCOME_WORDS } from '@/components/audit/words';
import { ActionForm } from '@/components/forms/action-form';
import { KeepFresh } from '@/components/frame/keep-fresh';
import { Figures, Ledger } from '@/components/frame/ledger';
import { Section, Sheet } from '@/components/frame/sheet';
import { ArchiveLog } from '@/components/status/archive-log';
import { TokensByKind } from '@/components/status/tokens-by-kind';
import { tokensByFeature } from '@/lib/guard/tokens-spent';
import { LocalModelStates } from '@/components/status/local-models';
import { Age } from '@/components/text/age';
import { checkpointUnlessDamaged } from '@/lib/archive/log/proofs';
import { MINUTE } from '@/lib/core/time';
import { freeBytes } from '@/lib/db/disk-room';
import { findCalls } from '@/lib/guard/audit-log';
import { queueStates } from '@/lib/queue/job-table';
import type { JobName } from '@/lib/queue/jobs';
import { indexProgress } from '@/lib/search/index-progress';
import { plural, showBytes } from '@/lib/text/strings';
import { BACKUPS_KEPT, dailyBackups } from '@/lib/upkeep/backup/daily-files';
import { databaseBytes, getStatus } from '@/lib/upkeep/status';
import { page } from '@/lib/web/page';
import { retryJobs, tryModel } from './actions';

const WORK: Record<JobName, string> = {
  crawl: 'Crawling sources',
  page: 'Fetching pages',
  stories: 'Joining stories',
  index: 'Indexing',
  visibility: 'Working out what visitors may see',
  names: 'Learning names',
  mentions: 'Finding new names in earlier articles',
  embed: 'Embedding passages',
  extract: 'Reading for facts',
  notes: "Writing stories' summaries",
  reset: 'Mailing reset links',
  rebuild: 'Rebuilding articles',
  log: "Writing the archive's log",
  deliver: 'Sending alerts and digests',
  upkeep: 'Upkeep and backups',
};

export default page('admin', async ({ runtime }) => {
  const { db, settings, guard, embedder } = runtime;
  const { articles, archived, pendingJobs, models } = await getStatus(runtime);
  const queues = await queueStates(db);
  const { passages, embedded, timeLeft } = await indexProgress(runtime);
  const [lastCall] = await findCalls(db, {}, { limit: 1 });
  const state = embedder.state();
  const free = freeBytes(settings);
  const backups = dailyBackups(settings);
  const isWorking = pendingJobs > 0 || Object.values(models).includes('loading');
  const spent = async (spender: 'answers' | 'background'): Promise<string> =>
    (await runtime.guard.tokensSpentToday(spender)).toLocaleString('en');

  return (
    <Sheet title="Status">
      {isWorking && <KeepFresh />}
      <Figures
        figures={{
          Articles: articles,
          Originals: archived,
          Database: showBytes(await databaseBytes(db)),
          ...(free !== null && { 'Free on disk': showBytes(free) }),
        }}
      />
      <Section title="Background work">
        {queues.length === 0 ? (
          <p className="text-muted">Nothing is waiting.</p>
        ) : (
          <Ledger label="Background work" columns={['Work', 'To do', 'Put off', 'Failing']}>
            {queues.map(({ name, pending, later, failing }) => (
              <tr key={name}>
                <th scope="row" className="font-medium">
                  {WORK[name]}
                </th>
                <td>{pending}</td>
                <td>{later}</td>
                <td>
                  {failing > 0 ? (
                    <ActionForm action={retryJobs} values={{ name }} submit="Retry now" look="link" className="row">
                      <span className="text-accent">{failing}</span>
                    </ActionForm>
                  ) : (
                    0
                  )}
                </td>
              </tr>
            ))}
          </Ledger>
        )}
        {queues.some(({ failing }) => failing > 0) && (
          <p className="meta">Failed work is tried again by itself for over a week. The log says why it failed.</p>
        )}
      </Section>
      <Section title="Search index">
        {state.status === 'off' ? (
          <p>Embeddings are turned off, so search goes by keywords, over {plural(passages, 'passage')}.</p>
        ) : (
          <>
            <p>
              {embedded.toLocaleString('en')} of {plural(passages, 'passage')} have vectors from{' '}
              <code>{embedder.model}</code>
              {state.status === 'loading' && ', which is loading'}.
              {timeLeft ? ` About ${plural(Math.ceil(timeLeft / MINUTE), 'minute')} to go.` : ''}
            </p>
            {embedded < passages && (
              <progress aria-label="Passages with vectors" value={embedded} max={passages} className="w-full" />
            )}
          </>
        )}
        {state.status === 'unavailable' && (
          <p className="notice">Search goes by keywords until the embedding model loads. {state.reason}</p>
        )}
      </Section>
      <Section title="Local models">
        <LocalModelStates models={runtime.models} />
      </Section>
      <Section title="Chat model">
        {guard.chatModel ? (
          <>
            <p>
              <code>{guard.chatModel}</code> has used {await spent('answers')} tokens today for answers, and{' '}
              {await spent('background')} for facts and stories&apos; summaries. Each may use{' '}
              {settings.BROADSHEET_DAILY_TOKENS.toLocaleString('en')}.
            </p>
            <TokensByKind costs={await tokensByFeature(db)} />
            {lastCall && (
              <p className="meta">
                The last call, <Age time={lastCall.createdAt} />: {OUTCOME_WORDS[lastCall.outcome]?.toLowerCase()}.{' '}
                <a className="link" href="/audit">
                  All calls
                </a>
              </p>
            )}
            <ActionForm action={tryModel} submit="Test the model" look="button-quiet" className="row" />
          </>
        ) : (
          <p>
            None is set, so answers are quotes and rules propose facts.{' '}
            <a className="link" href="/setup#model">
              How to connect one
            </a>
          </p>
        )}
      </Section>
      <Section title="The archive's log">
        <ArchiveLog checkpoint={await checkpointUnlessDamaged(db)} />
      </Section>
      <Section title="Backups">
        <p>
          {settings.DATABASE_URL
            ? 'A Postgres server is not backed up by itself.'
            : `The store is backed up each day, and the last ${BACKUPS_KEPT} copies are kept on the same disk.`}{' '}
          For a copy to keep elsewhere, run <code>broadsheet backup FILE</code>.
        </p>
        <ul className="meta">
          {backups.map(({ path, bytes }) => (
            <li key={path} className="break-all">
              {path} ({showBytes(bytes)})
            </li>
          ))}
        </ul>
      </Section>
    </Sheet>
  );
});
