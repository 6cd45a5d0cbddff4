import { EvidenceQuote } from '@/components/capabilities/evidence-quote';
import { PAGE_SIZE, Pager, pageWindow } from '@/components/frame/pager';
import { Empty, Sheet } from '@/components/frame/sheet';
import { LocalTime } from '@/components/text/local-time';
import { recentChanges } from '@/lib/capabilities/changes';
import { page } from '@/lib/web/page';

export default page('anyone', async ({ runtime, query }) => {
  const changes = await recentChanges(runtime.db, pageWindow(query));
  return (
    <Sheet
      title="Recent changes"
      kicker={<a href="/capabilities">AI models</a>}
      intro={
        <>
          What reviewers approved or withdrew. Also as an{' '}
          <a className="link" href="/feeds/capabilities.xml">
            Atom feed
          </a>
          .
        </>
      }
    >
      {changes.length === 0 && <Empty>None yet. A change appears here when a reviewer approves a fact.</Empty>}
      <ol className="divide-y">
        {changes.slice(0, PAGE_SIZE).map(({ id, at, modelId, model, words, evidence }) => (
          <li key={id} className="space-y-1.5 py-4">
            <p className="meta">
              <LocalTime time={at} />
            </p>
            <h2 dir="auto" className="headline text-xl">
              <a href={`/capabilities/${modelId}`}>
                {model} · {words}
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
