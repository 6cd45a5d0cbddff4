import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { FIELDS, type Field, type Value } from './fields';

export const EXAMPLES = {
  count: 'Write it as 128K or 128,000.',
  price: 'Write it in dollars per million tokens, as 2.50.',
  date: 'Write it as 2026-03 or 2026-03-05.',
  boolean: 'Write yes or no.',
  modalities: 'List some of text, image, audio and video.',
  license: 'Write its name, such as Apache 2.0.',
  score: 'Write a number.',
  text: 'Write a name.',
};

/** "128K" only where that is exact: 131,072 stays as it is. */
function showCount(count: number): string {
  const brief = Number(count.toPrecision(4)) === count && count >= 10_000;
  return count.toLocaleString('en', brief ? { notation: 'compact', maximumSignificantDigits: 4 } : {});
}

export function showValue({ field, value }: { field: Field; value: Value }): string {
  const { kind } = FIELDS[field];
  if (Array.isArray(value)) return value.join(', ');
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'string' || kind === 'score') return withoutMarkers(String(value));
  return kind === 'price'
    ? `$${value.toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: 6 })}`
    : showCount(value);
}

/** Cents matter only in a small sum, and a tiny one must not read as free. */
export function showCost(dollars: number): string {
  if (dollars > 0 && dollars < 0.1) return `$${dollars.toLocaleString('en', { maximumSignificantDigits: 2 })}`;
  const digits = dollars < 100 ? 2 : 0;
  return `$${dollars.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits })}`;
}

export function showField({ field, qualifier }: { field: Field; qualifier: string }): string {
  if (field === 'benchmark') return withoutMarkers(qualifier) || FIELDS[field].label;
  return qualifier ? `${FIELDS[field].label} (${withoutMarkers(qualifier)})` : FIELDS[field].label;
}
