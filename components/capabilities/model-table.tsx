import type { ReactNode } from 'react';
import { Ledger } from '@/components/frame/ledger';
import { type Field, FIELDS } from '@/lib/capabilities/fields';
import type { Illustrated } from '@/lib/capabilities/illustration';
import type { ScoreColumn } from '@/lib/capabilities/scores';
import { standard, type TableOrder } from '@/lib/capabilities/table';
import type { Cost } from '@/lib/capabilities/workload';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { CostValue, FactValue, ScoreValue } from './fact-value';

const PRICES: Field[] = ['input_price', 'output_price'];
const DETAILS: Field[] = [
  'context_window',
  'developer',
  'release_date',
  'open_weights',
  'input_modalities',
  'parameters',
  'license',
];

interface Props {
  models: Illustrated[];
  /** An illustration has no order, and can be neither sorted nor ticked. */
  sorted?: TableOrder;
  tickedIds?: string[];
  scores?: ScoreColumn;
  costs?: Map<string, Cost>;
}

interface Column {
  sort: TableOrder['sort'];
  label: ReactNode;
  cell(model: Illustrated): ReactNode;
}

function scoresColumn({ benchmark, byModel }: ScoreColumn): Column {
  const label = (
    <>
      <span className="sm:hidden">Score</span>
      <bdi className="max-sm:hidden">{benchmark}</bdi>
    </>
  );
  return { sort: 'benchmark', label, cell: ({ id }) => <ScoreValue score={byModel.get(id)} /> };
}

function costsColumn(costs: Map<string, Cost>): Column {
  return { sort: 'cost', label: 'Cost', cell: ({ id }) => <CostValue cost={costs.get(id)} /> };
}

/** The score and the prices lead, so that a phone shows them without scrolling. */
function columnsOf({ models, scores, costs }: Props): Column[] {
  const known = (fields: Field[]): Column[] =>
    fields
      .filter((field) => models.some((model) => standard(model, field)))
      .map((field) => ({
        sort: field,
        label: FIELDS[field].label,
        cell: (model) => <FactValue fact={standard(model, field)} withQualifier />,
      }));
  return [
    ...(scores ? [scoresColumn(scores)] : []),
    ...known(PRICES),
    ...(costs ? [costsColumn(costs)] : []),
    ...known(DETAILS),
  ];
}

function Heading({ sort, label, sorted }: Omit<Column, 'cell'> & Pick<Props, 'sorted'>): ReactNode {
  if (!sorted) return <span className="whitespace-normal">{label}</span>;
  const isActive = sorted.sort === sort;
  const isDescending = sorted.order === 'desc';
  const descendsNext = isActive ? !isDescending : sort === 'benchmark';
  return (
    <button
      name="sortBy"
      value={`${sort} ${descendsNext ? 'desc' : 'asc'}`}
      className={`min-h-6 min-w-6 text-start whitespace-normal ${isActive ? 'text-ink' : 'hover:text-accent'}`}
    >
      {label}
      {isActive && (
        <span role="img" aria-label={isDescending ? 'descending' : 'ascending'}>
          {' '}
          {isDescending ? '↓' : '↑'}
        </span>
      )}
    </button>
  );
}

/** Its ticks and its headings belong to the form around it. */
export function ModelTable(props: Props): ReactNode {
  const { models, sorted, tickedIds = [] } = props;
  const columns = columnsOf(props);
  const headings = [{ sort: 'name' as const, label: 'Model' }, ...columns].map(({ sort, label }) => (
    <Heading key={sort} sort={sort} label={label} sorted={sorted} />
  ));
  return (
    <div className="max-sm:[&_td]:pe-2 max-sm:[&_th]:pe-2">
      <Ledger label="Models" columns={headings}>
        {models.map((model) => (
          <tr key={model.id}>
            <th scope="row" className="min-w-32 sm:min-w-44">
              <span className="flex items-start gap-2.5">
                <input
                  type="checkbox"
                  disabled={!sorted}
                  name="models"
                  value={model.id}
                  defaultChecked={tickedIds.includes(model.id)}
                  aria-label={`Compare ${withoutMarkers(model.name)}`}
                  className="mt-0.5 size-4 shrink-0"
                />
                <a
                  dir="auto"
                  href={`/capabilities/${model.id}`}
                  className="headline text-base wrap-anywhere hover:text-accent"
                >
                  {withoutMarkers(model.name)}
                </a>
              </span>
            </th>
            {columns.map(({ sort, cell }) => (
              <td key={sort}>{cell(model)}</td>
            ))}
          </tr>
        ))}
      </Ledger>
    </div>
  );
}
