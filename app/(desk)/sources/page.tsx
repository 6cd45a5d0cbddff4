import { SparkBars } from '@/components/charts/spark-bars';
import { QueryBox } from '@/components/forms/query-box';
import { PAGE_SIZE, pageWindow, Pager } from '@/components/frame/pager';
import { Empty, Sheet } from '@/components/frame/sheet';
import { ClosedSources } from '@/components/sources/closed-sources';
import { HEALTH } from '@/components/sources/words';
import { Age } from '@/components/text/age';
import { LocalTime } from '@/components/text/local-time';
import { sourcesWithHealth } from '@/lib/sources/list-sources';
import { plural } from '@/lib/text/strings';
import { listClosedSources } from '@/lib/upkeep/close-keyed-sources';
import { page } from '@/lib/web/page';
import { dismissClosed } from './actions';

export default page('reader', async ({ runtime, person, query }) => {
  const isAdmin = person.role === 'admin';
  const all = await sourcesWithHealth(runtime.db, isAdmin);
  const wanted = query.q?.trim().toLowerCase() ?? '';
  const sources = all.filter(({ title, url, topic, publisher }) =>
    [title, url, topic, publisher].join(' ').toLowerCase().includes(wanted),
  );
  const { offset } = pageWindow(query);
  return (
    <Sheet width="wide" title="Sources" intro={`${plural(all.length, 'source')}. Those that need a look come first.`}>
      {isAdmin && <ClosedSources sources={await listClosedSources(runtime.db)} dismiss={dismissClosed} />}
      <div className="row mb-4">
        {isAdmin && (
          <>
            <a className="button" href="/sources/add">
              Add or import
            </a>
            <a className="button-quiet" href="/setup">
              Starter list
            </a>
          </>
        )}
        <a className="button-quiet" href="/api/v1/sources/export">
          Export OPML
        </a>
        {all.length > PAGE_SIZE && (
          <form role="search" className="sm:ms-auto">
            <QueryBox label="Find a source" submit="Find" defaultValue={query.q} />
          </form>
        )}
      </div>
      {sources.length === 0 && (
        <Empty>
          {wanted
            ? 'No source matches that.'
            : isAdmin
              ? 'None yet. Begin with the starter list.'
              : 'None yet. An admin can add some.'}
        </Empty>
      )}
      <ul className="divide-y">
        {sources.slice(offset, offset + PAGE_SIZE).map((source) => (
          <li
            key={source.id}
            className="grid items-baseline gap-x-6 gap-y-1 py-3 sm:grid-cols-[minmax(0,1fr)_13rem_10rem]"
          >
            <div className="min-w-0">
              <a dir="auto" href={`/sources/${source.id}`} className="headline text-lg hover:text-accent">
                {source.title}
              </a>
              <p className="meta truncate">
                {[
                  source.topic,
                  source.visibility === 'members' && 'members only',
                  `weight ${source.weight}`,
                  source.url,
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </p>
            </div>
            <p className="meta">
              <span
                className={
                  source.health === 'failing' || source.health === 'silent' ? 'font-semibold text-accent' : 'text-ink'
                }
              >
                {HEALTH[source.health]}
              </span>
              {source.lastCrawledAt && (
                <>
                  {' '}
                  · <Age time={source.lastCrawledAt} />
                </>
              )}
            </p>
            <p className="meta">
              <SparkBars values={source.weekly} label="Articles a week" /> {source.weekly.at(-1)} this week
            </p>
            {source.health === 'failing' && (
              <p className="text-sm sm:col-span-3">
                {source.lastError}{' '}
                {source.nextCrawlAt && (
                  <>
                    The next try is at <LocalTime time={source.nextCrawlAt} />.
                  </>
                )}
              </p>
            )}
          </li>
        ))}
      </ul>
      <Pager query={query} more={sources.length > offset + PAGE_SIZE} />
    </Sheet>
  );
});
