import { FIELDS } from '@/lib/capabilities/fields';
import { showValue } from '@/lib/capabilities/show-value';
import type { TableQuery } from '@/lib/capabilities/table';

/** A view of the table in words, such as "Models from Larkspur, with open weights, by input price, lowest first." */
export function describeFilter(filter: TableQuery, labs: readonly { id: string; name: string }[]): string {
  const {
    lab,
    notLab,
    open,
    reasoning,
    takes,
    context,
    price,
    releasedFrom,
    releasedBefore,
    sort = 'release_date',
    order,
  } = filter;
  const nameOf = (id: string): string => labs.find((one) => one.id === id)?.name ?? 'one lab';
  const parts = [
    lab && `from ${nameOf(lab)}`,
    notLab && `not from ${nameOf(notLab)}`,
    open && (open === 'no' ? 'without open weights' : 'with open weights'),
    reasoning && (reasoning === 'no' ? 'without reasoning' : 'with reasoning'),
    takes && `that take ${takes}`,
    context && `with a context window of at least ${showValue({ field: 'context_window', value: context })}`,
    price && `with an input price of at most ${showValue({ field: 'input_price', value: price })}`,
    releasedFrom && `released from ${releasedFrom}`,
    releasedBefore && `released before ${releasedBefore}`,
    `by ${sort === 'name' || sort === 'cost' ? sort : FIELDS[sort].label.toLowerCase()}, ${order === 'asc' ? 'lowest' : 'highest'} first`,
  ];
  return `Models ${parts.filter(Boolean).join(', ')}.`;
}
