import type { ReactNode } from 'react';
import { Ledger } from '@/components/frame/ledger';
import type { ModelComparison, Sellers } from '@/lib/capabilities/comparison';
import { FIELDS } from '@/lib/capabilities/fields';
import { showValue } from '@/lib/capabilities/show-value';
import type { Cost } from '@/lib/capabilities/workload';
import { plural } from '@/lib/text/strings';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { CostValue, FactValue, ScoreValue } from './fact-value';

function Row<Cell>(props: { label: string; cells: Cell[]; children: (cell: Cell) => ReactNode }): ReactNode {
  return (
    <tr>
      <th scope="row" dir="auto" className="font-medium">
        {props.label}
      </th>
      {props.cells.map((cell, index) => (
        <td key={index} className="space-y-1">
          {props.children(cell)}
        </td>
      ))}
    </tr>
  );
}

function CheapestSeller({ sellers }: { sellers: Sellers | undefined }): ReactNode {
  const first = sellers?.cheapest[0];
  if (!first) return <FactValue fact={undefined} />;
  const prices = sellers.cheapest
    .filter(({ field }) => FIELDS[field].kind === 'price')
    .map((fact) => `${showValue(fact)} ${fact.field === 'input_price' ? 'in' : 'out'}`);
  return (
    <>
      <p>{prices.join(', ')}</p>
      <p className="meta">
        <bdi>{withoutMarkers(first.qualifier)}</bdi>,{' '}
        <a className="link" href={`/capabilities/${first.modelId}`}>
          of {plural(sellers.count, 'offer')}
        </a>
      </p>
    </>
  );
}

export function ComparisonTable({
  comparison,
  costs,
}: {
  comparison: ModelComparison;
  costs?: Map<string, Cost>;
}): ReactNode {
  const { models, values, scores, sellers } = comparison;
  const names = models.map(({ id, name }) => (
    <a key={id} dir="auto" href={`/capabilities/${id}`} className="headline text-lg whitespace-normal text-ink">
      {withoutMarkers(name)}
    </a>
  ));
  return (
    <Ledger label="Comparison" columns={['Field', ...names]}>
      {costs && (
        <Row label="Cost" cells={models}>
          {({ id }) => <CostValue cost={costs.get(id)} />}
        </Row>
      )}
      {values.map((row) => (
        <Row key={row.label} {...row}>
          {(fact) => <FactValue fact={fact} withQualifier={fact && row.label === FIELDS[fact.field].label} />}
        </Row>
      ))}
      {sellers.some(Boolean) && (
        <Row label="Cheapest seller" cells={sellers}>
          {(own) => <CheapestSeller sellers={own} />}
        </Row>
      )}
      {scores.map((row) => (
        <Row key={row.label} {...row}>
          {(own) =>
            own.length > 0 ? (
              own.map((score) => <ScoreValue key={score.id} score={score} />)
            ) : (
              <FactValue fact={undefined} />
            )
          }
        </Row>
      ))}
    </Ledger>
  );
}
