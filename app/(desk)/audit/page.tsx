import { CallTable } from '@/components/audit/call-table';
import { FEATURE_WORDS, OUTCOME_WORDS, secondsOf } from '@/components/audit/words';
import { DayBars } from '@/components/charts/day-bars';
import { Checkbox, Field, Select } from '@/components/forms/fields';
import { Ledger } from '@/components/frame/ledger';
import { PAGE_SIZE, Pager, pageWindow } from '@/components/frame/pager';
import { Empty, Section, Sheet } from '@/components/frame/sheet';
import { RichText } from '@/components/text/rich-text';
import { latestFlagged } from '@/lib/articles/article-summary';
import { bylineOf } from '@/lib/articles/byline';
import { parseInput } from '@/lib/core/parse-input';
import { auditFilter, findCalls, summarizeCalls } from '@/lib/guard/audit-log';
import { hrefWith } from '@/lib/web/href';
import { page } from '@/lib/web/page';

const FLAGGED_SHOWN = 10;

const share = (part: number, whole: number): string => `${Math.round((100 * part) / whole)}%`;

export default page('reviewer', async ({ runtime: { db, guard }, query }) => {
  const filter = parseInput(auditFilter, query);
  const calls = await findCalls(db, filter, pageWindow(query));
  const { days, features } = await summarizeCalls(db, filter);
  const flagged = await latestFlagged(db, FLAGGED_SHOWN);

  return (
    <Sheet
      width="wide"
      title="Model calls"
      intro="The audit: one record for every request to a model, which the database refuses to change. It holds no prompt and no reply."
    >
      <form className="row mb-6 items-end">
        <Select
          label="For"
          name="feature"
          choices={{ '': 'Anything', ...FEATURE_WORDS }}
          defaultValue={query.feature}
        />
        <Select label="Outcome" name="outcome" choices={{ '': 'Any', ...OUTCOME_WORDS }} defaultValue={query.outcome} />
        <Field label="From" name="from" type="date" defaultValue={query.from} />
        <Field label="To" name="to" type="date" defaultValue={query.to} />
        {query.article && (
          <Checkbox label="Only calls that read one article" name="article" value={query.article} defaultChecked />
        )}
        <button className="button-quiet">Filter</button>
        <a className="button-quiet" href={hrefWith('/api/v1/audit/export', { ...query, page: null })}>
          Export CSV
        </a>
      </form>
      {features.length > 0 && (
        <div className="mb-8 space-y-6">
          <div className="grid gap-x-8 gap-y-4 sm:grid-cols-2">
            <DayBars title="Calls" days={days.map(({ day, calls: value }) => ({ day, value }))} />
            <DayBars title="Tokens" days={days.map(({ day, tokens: value }) => ({ day, value }))} />
          </div>
          <Ledger label="By feature" columns={['For', 'Calls', 'Rejected', 'Failed', 'Median', 'Slowest 5%']}>
            {features.map(({ feature, calls: count, rejected, failed, median, p95 }) => (
              <tr key={feature}>
                <th scope="row" className="font-medium">
                  {FEATURE_WORDS[feature]}
                </th>
                <td>{count}</td>
                <td>{share(rejected, count)}</td>
                <td>{share(failed, count)}</td>
                <td>{secondsOf(median)}</td>
                <td>{secondsOf(p95)}</td>
              </tr>
            ))}
          </Ledger>
        </div>
      )}
      {calls.length === 0 ? (
        <Empty>
          {guard.chatModel ? 'No call matches. Try fewer filters.' : 'No call matches, and no chat model is set.'}
        </Empty>
      ) : (
        <CallTable calls={calls.slice(0, PAGE_SIZE)} />
      )}
      <Pager query={query} more={calls.length > PAGE_SIZE} />
      {flagged.length > 0 && (
        <Section title="Articles that try to instruct AI">
          <ul className="space-y-2">
            {flagged.map((article) => (
              <li key={article.id} className="row">
                <a dir="auto" className="headline text-lg hover:text-accent" href={`/articles/${article.id}`}>
                  <RichText text={article.title} />
                </a>
                <span className="meta">{bylineOf(article)}</span>
                <a className="meta link" href={`/audit?article=${article.id}`}>
                  Calls that read it
                </a>
              </li>
            ))}
          </ul>
          <p className="meta">
            <a className="link" href="/archive?show=flagged">
              Every flagged original
            </a>
          </p>
        </Section>
      )}
    </Sheet>
  );
});
