import { z } from 'zod';
import { EvidenceQuote } from '@/components/capabilities/evidence-quote';
import { PAGE_SIZE, Pager, pageWindow } from '@/components/frame/pager';
import { Empty, Sheet } from '@/components/frame/sheet';
import { LocalTime } from '@/components/text/local-time';
import { lineOfChange, listedChanges } from '@/lib/capabilities/change-entries';
import { recentChanges } from '@/lib/capabilities/changes';
import { parseInput } from '@/lib/core/parse-input';
import { page } from '@/lib/web/page';

/** With `bulk`, the page lists the values of that one entry. */
const changesQuery = z.object({ bulk: z.string().max(64).optional() });

export default page('anyone', async ({ runtime, query }) => {
  const { bulk } = parseInput(changesQuery, query);
  const changes = bulk
    ? (await recentChanges(runtime.db, { ...pageWindow(query), bulkId: bulk })).map(lineOfChange)
    : await listedChanges(runtime.db, pageWindow(query));
  return (
    <Sheet
      title={bulk ? 'Decided at once' : 'Recent changes'}
      kicker={bulk ? <a href="/capabilities/changes">Recent changes</a> : <a href="/capabilities">AI models</a>}
      intro={
        bulk ? (
          'Each value of one bulk decision.'
        ) : (
          <>
            What reviewers approved or withdrew. Also as an{' '}
            <a className="link" href="/feeds/capabilities.xml">
              Atom feed
            </a>
            .
          </>
        )
      }
    >
      {changes.length === 0 && <Empty>None yet. A change appears here when a reviewer approves a fact.</Empty>}
      <ol className="divide-y">
        {changes.slice(0, PAGE_SIZE).map(({ id, at, title, words, path, evidence }) => (
          <li key={id} className="space-y-1.5 py-4">
            <p className="meta">
              <LocalTime time={at} />
            </p>
            <h2 dir="auto" className="headline text-xl">
              <a href={path}>
                {title} · {words}
              </a>
            </h2>
            {evidence && <EvidenceQuote piece={evidence} />}
          </li>
        ))}
      </ol>
      <Pager query={query} more={changes.length > PAGE_SIZE} />
    </Sheet>
  );
});
