import { uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import { Ledger } from '@/components/frame/ledger';
import { byField } from '@/lib/capabilities/approved-facts';
import type { BatchValue } from '@/lib/capabilities/decide-in-bulk';
import { showField, showValue } from '@/lib/capabilities/show-value';
import { groupBy } from '@/lib/core/collections';
import { isCatalogueQuote } from '@/lib/sources/parse/catalogue/line-quotes';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';

/** A catalogue's quote is only the model and the value, so only an article's is spelled out. */
function Value({ fact }: { fact: BatchValue }): ReactNode {
  const { was, isHistory, wasRejected, quote } = fact;
  return (
    <li className={isCatalogueQuote(quote) ? 'inline after:content-["_·_"] last:after:content-none' : ''}>
      {showField(fact)}: {was !== null && !isHistory && `${showValue({ ...fact, value: was })} → `}
      {showValue(fact)}
      {was !== null &&
        isHistory &&
        ` (only for the history: the table keeps the newer ${showValue({ ...fact, value: was })})`}
      {wasRejected && ' (rejected before)'}
      {!isCatalogueQuote(quote) && <q className="block font-serif text-muted">{withoutMarkers(quote)}</q>}
    </li>
  );
}

export function BatchTable({ values }: { values: BatchValue[] }): ReactNode {
  return (
    <Ledger label="What will be approved" columns={['Model', 'Values', 'Evidence']}>
      {[...groupBy(values, ({ modelId }) => modelId)].map(([modelId, own]) => (
        <tr key={modelId}>
          <th scope="row" dir="auto" className="font-medium sm:min-w-32">
            {withoutMarkers(own[0].model)}
          </th>
          <td dir="auto" className="sm:min-w-64">
            <ul>
              {byField(own).map((fact) => (
                <Value key={fact.id} fact={fact} />
              ))}
            </ul>
          </td>
          <td>
            <a className="link" href={`/review?model=${modelId}`}>
              {uniq(own.map(({ publisher }) => publisher)).join(', ')}
            </a>
          </td>
        </tr>
      ))}
    </Ledger>
  );
}
