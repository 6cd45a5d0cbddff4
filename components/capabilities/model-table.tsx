import type { ReactNode } from 'react';
import { Ledger } from '@/components/frame/ledger';
import { FIELDS } from '@/lib/capabilities/fields';
import type { Illustrated } from '@/lib/capabilities/illustration';
import { standard } from '@/lib/capabilities/table';
import { hrefWith } from '@/lib/web/href';
import type { Query } from '@/lib/web/page';
import { FactValue } from './fact-value';

const COLUMNS = [
  'developer',
  'release_date',
  'context_window',
  'input_price',
  'output_price',
  'open_weights',
  'input_modalities',
] as const;

export function ModelTable({
  models,
  query,
  isIllustration,
}: {
  models: Illustrated[];
  query: Query;
  isIllustration?: boolean;
}): ReactNode {
  const columns = [...COLUMNS, 'parameters' as const, 'license' as const].filter((field) =>
    models.some((model) => standard(model, field)),
  );
  function heading(label: string, sort: string): ReactNode {
    if (isIllustration) return label;
    const [active, descending] = query.sort
      ? [query.sort === sort, query.order === 'desc']
      : [sort === 'release_date', true];
    const href = hrefWith('/capabilities', {
      ...query,
      page: null,
      sort,
      order: active && !descending ? 'desc' : null,
    });
    return (
      <a href={href} className={active ? 'text-ink' : 'hover:text-accent'}>
        {label}
        {active && (
          <span role="img" aria-label={descending ? 'descending' : 'ascending'}>
            {' '}
            {descending ? '↓' : '↑'}
          </span>
        )}
      </a>
    );
  }
  return (
    <form action="/capabilities/compare">
      <Ledger
        label="Models"
        columns={[heading('Model', 'name'), ...columns.map((field) => heading(FIELDS[field].label, field))]}
      >
        {models.map((model) => (
          <tr key={model.id}>
            <th scope="row" className="min-w-36">
              <span className="flex items-start gap-2.5">
                <input
                  type="checkbox"
                  disabled={isIllustration}
                  name="models"
                  value={model.id}
                  aria-label={`Compare ${model.name}`}
                  className="mt-0.5 size-4 shrink-0"
                />
                <a dir="auto" href={`/capabilities/${model.id}`} className="headline text-base hover:text-accent">
                  {model.name}
                </a>
              </span>
            </th>
            {columns.map((field) => (
              <td key={field}>
                <FactValue fact={standard(model, field)} withQualifier />
              </td>
            ))}
          </tr>
        ))}
      </Ledger>
      <p className="row mt-3">
        {!isIllustration && <button className="button-quiet">Compare the ticked models</button>}
        <span className="meta">
          Prices are US dollars per million tokens.{!isIllustration && ' Each value leads to its quote.'}
        </span>
      </p>
    </form>
  );
}
