import { muteSource } from '@/app/(reading)/actions';
import { EraseForm } from '@/components/archive/erase-form';
import { ActionForm } from '@/components/forms/action-form';
import { PAGE_SIZE, Pager, pageWindow } from '@/components/frame/pager';
import { Empty, Section, Sheet } from '@/components/frame/sheet';
import { CatalogueProgress } from '@/components/sources/catalogue-progress';
import { SourceSettingsForm } from '@/components/sources/source-settings-form';
import { UnreadMessages } from '@/components/sources/unread-messages';
import { VISIBILITIES } from '@/components/sources/words';
import { ReportList } from '@/components/stories/report-list';
import { LocalTime } from '@/components/text/local-time';
import { listUnreadMessages } from '@/lib/archive/unread-messages';
import { latestOfSource } from '@/lib/articles/article-summary';
import { catalogueProgress } from '@/lib/capabilities/read-catalogue';
import { loadMutes } from '@/lib/reading/mutes';
import { originOf } from '@/lib/sources/address';
import { describeSource } from '@/lib/sources/list-sources';
import { getUnerasedSource } from '@/lib/sources/manage-sources';
import { previewErasure } from '@/lib/upkeep/preview-erasure';
import { page } from '@/lib/web/page';
import { erase } from '../../archive/actions';
import { crawlNow, pauseSource, saveSource, stopFollowing } from '../actions';

export default page('reader', async ({ runtime: { db }, person, params: { id }, query }) => {
  const isAdmin = person.role === 'admin';
  const source = await getUnerasedSource(db, id);
  const { title, publisher, url, lastError, nextCrawlAt, paused } = await describeSource(db, id);
  const muted = (await loadMutes(db, person.id)).sourceIds.includes(id);
  const articles = await latestOfSource(db, id, pageWindow(query));
  const unread = isAdmin && source.format === 'mailbox' ? await listUnreadMessages(db, id, pageWindow(query)) : [];
  const progress = source.format === 'catalogue' && (await catalogueProgress(db, id));
  return (
    <Sheet
      title={title}
      kicker={`${source.removedAt ? 'Removed source' : 'Source'} · ${VISIBILITIES[source.visibility]}`}
      intro={<span className="break-all">{isAdmin ? url : originOf(url)}</span>}
    >
      <div className="space-y-4">
        {lastError && <p className="notice">{lastError}</p>}
        {progress && <CatalogueProgress {...progress} />}
        {nextCrawlAt && (
          <p className="meta">
            {paused ? (
              'Paused.'
            ) : (
              <>
                The next crawl is at <LocalTime time={nextCrawlAt} />.
              </>
            )}
          </p>
        )}
        <div className="row">
          <ActionForm
            action={muteSource}
            values={{ id, muted: String(!muted) }}
            submit={muted ? 'Unmute' : 'Mute for me'}
            look="button-quiet"
            className="row"
          />
          {isAdmin && nextCrawlAt && (
            <>
              <ActionForm action={crawlNow} values={{ id }} submit="Crawl now" className="row" />
              <ActionForm
                action={pauseSource}
                values={{ id, paused: String(!paused) }}
                submit={paused ? 'Resume' : 'Pause'}
                look="button-quiet"
                className="row"
              />
              <ActionForm
                action={stopFollowing}
                values={{ id }}
                submit="Remove, keeping its articles"
                look="button-quiet"
                className="row"
              />
            </>
          )}
        </div>
      </div>
      {unread.length > 0 && (
        <Section title="Messages that gave no article">
          <UnreadMessages messages={unread.slice(0, PAGE_SIZE)} />
        </Section>
      )}
      {isAdmin && (
        <Section title="Settings">
          <SourceSettingsForm source={source} publisher={publisher} action={saveSource} />
        </Section>
      )}
      <Section title="Articles">
        {articles.length === 0 ? <Empty>None so far.</Empty> : <ReportList articles={articles.slice(0, PAGE_SIZE)} />}
        <Pager query={query} more={Math.max(articles.length, unread.length) > PAGE_SIZE} />
      </Section>
      {isAdmin && <EraseForm action={erase} what="source" id={id} losses={await previewErasure(db, 'source', id)} />}
    </Sheet>
  );
});
