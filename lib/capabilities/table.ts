import { z } from 'zod';
import type { ApprovedFact, EvidencedFact, KnownModel } from './approved-facts';
import { FIELD_NAMES, type Field, type Value } from './fields';
import { modelKey } from './model-key';

export const tableQuery = z.object({
  q: z.string().max(200).default(''),
  open: z.string().optional(),
  context: z.coerce.number().min(0).optional(),
  price: z.coerce.number().min(0).optional(),
  sort: z.enum(FIELD_NAMES).optional(),
  order: z.enum(['asc', 'desc']).default('asc'),
});

/** The value with no qualifier. */
export function standard({ facts }: KnownModel, field: Field): ApprovedFact | undefined {
  return facts.find((fact) => fact.field === field && !fact.qualifier);
}

/** Filters and sorts. A model that lacks the value is filtered out, and sorts last either way. */
export function arrangeModels(
  models: KnownModel[],
  { q, open, context, price, sort, order }: z.infer<typeof tableQuery>,
): KnownModel[] {
  const words = q.split(/\s+/).map(modelKey);
  const kept = models.filter((model) => {
    const value = (field: Field): Value | undefined => standard(model, field)?.value;
    const names = [model.name, value('developer'), value('license')]
      .map((name) => modelKey(String(name ?? '')))
      .join(' ');
    return (
      words.every((word) => names.includes(word)) &&
      (!open || value('open_weights') === true) &&
      (context === undefined || Number(value('context_window')) >= context) &&
      (price === undefined || Number(value('input_price')) <= price)
    );
  });
  const sign = order === 'desc' ? -1 : 1;
  if (!sort) return sign > 0 ? kept : kept.reverse();
  return kept.sort((a, b) => {
    const [left, right] = [standard(a, sort)?.value, standard(b, sort)?.value];
    if (left === undefined || right === undefined) return Number(left === undefined) - Number(right === undefined);
    return sign * (typeof left === 'number' ? left - Number(right) : String(left).localeCompare(String(right)));
  });
}

export const CSV_COLUMNS = [
  'model',
  'field',
  'qualifier',
  'value',
  'asOf',
  'approvedAt',
  'approvedBy',
  'quote',
  'publisher',
  'url',
  'archiveUid',
];

/** A row for each present value, with its newest evidence. */
export function rowsOf(models: KnownModel<EvidencedFact>[]): object[] {
  return models.flatMap(({ facts }) =>
    facts.map((fact) => ({
      ...fact.evidence[0],
      ...fact,
      value: Array.isArray(fact.value) ? fact.value.join(', ') : fact.value,
    })),
  );
}
