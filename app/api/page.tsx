import { Ledger } from '@/components/frame/ledger';
import { Section, Sheet } from '@/components/frame/sheet';
import { siteUrl } from '@/lib/core/settings';
import { operationsOf } from '@/lib/web/openapi';
import { page } from '@/lib/web/page';
import { ROUTES } from './v1/routes';

const TOKEN = '-H "Authorization: Bearer $TOKEN"';

const examples = (site: string): Record<string, string> => ({
  "Today's top five stories": `curl '${site}/api/v1/headlines?limit=5'`,
  'A cited answer': `curl ${site}/api/v1/ask -d '{"question": "What happened this week?"}'`,
  'The same, a sentence at a time': `curl -N ${site}/api/v1/ask -H 'Accept: text/event-stream' -d '{"question": "What happened this week?"}'`,
  'The table of models, for a spreadsheet': `curl -OJ '${site}/api/v1/capabilities/export?format=csv'`,
  'Follow a site (admins)': `curl ${site}/api/v1/sources ${TOKEN} -d '{"url": "https://example.org/blog", "weight": 2}'`,
  'Import articles (admins)': `curl ${site}/api/v1/articles ${TOKEN} --data-binary @articles.jsonl`,
  'Connect an assistant over MCP': JSON.stringify(
    {
      mcpServers: {
        broadsheet: { type: 'http', url: `${site}/api/mcp`, headers: { Authorization: 'Bearer YOUR_TOKEN' } },
      },
    },
    null,
    2,
  ),
});

export default page('anyone', ({ runtime }) => (
  <Sheet
    title="The API"
    intro={
      <>
        Make a token on{' '}
        <a className="link" href="/account">
          your account page
        </a>
        . Every parameter is in the{' '}
        <a className="link" href="/api/v1/openapi.json">
          OpenAPI document
        </a>
        .
      </>
    }
  >
    {Object.entries(examples(siteUrl(runtime.settings))).map(([title, command]) => (
      <section key={title} className="mb-5">
        <h2 className="kicker mb-1">{title}</h2>
        <pre className="bg-card p-4 text-sm wrap-anywhere whitespace-pre-wrap">{command}</pre>
      </section>
    ))}
    <Section title="Routes under /api/v1">
      <Ledger label="Routes" columns={['Route', 'Who', 'What']}>
        {operationsOf(ROUTES).map(({ method, path, access, summary }) => (
          <tr key={method + path}>
            <th scope="row" className="font-normal whitespace-nowrap">
              <code>
                {method} {path}
              </code>
            </th>
            <td>{access}</td>
            <td className="min-w-56">{summary}</td>
          </tr>
        ))}
      </Ledger>
    </Section>
  </Sheet>
));
