import { readdirSync } from 'node:fs';
import { groupBy } from '@/lib/core/collections';
import { type Desk, onDesk } from './desk';
import { average, holds, keyOf, reportF1, rowsOf } from './scores';

export interface Fact {
  model: string;
  /** Other spellings of the model. */
  names?: string[];
  field: string;
  value: unknown;
  qualifier?: string;
  /** Right if it is proposed, and no loss if it is not. */
  optional?: boolean;
}

/** "128K" is a label for 131,072. */
const TOLERANCE = 0.05;
const ANNOUNCED = ['context_window', 'parameters', 'license', 'input_price', 'output_price'];

function hasValue({ field, value }: Fact, proposed: unknown): boolean {
  if (Array.isArray(value)) return [proposed].flat().every((one) => value.includes(one));
  if (typeof value === 'number')
    return Math.abs(Number(proposed) - value) <= value * (field === 'benchmark' ? 0.001 : TOLERANCE);
  return field === 'developer' ? overlap(String(value), String(proposed)) : keyOf(value) === keyOf(proposed);
}

const overlap = (a: string, b: string): boolean => holds(a, b) || holds(b, a);

/** A label that lists no spellings may name a family, or put the maker first. */
const hasName = ({ model, names }: Fact, proposed: string): boolean =>
  names ? [model, ...names].map(keyOf).includes(keyOf(proposed)) : overlap(model, proposed);

const agree = (label: Fact, proposal: Fact): boolean =>
  label.field === proposal.field && hasName(label, proposal.model) && hasValue(label, proposal.value);

/** Recall leaves benchmark scores out, and counts a fact once however many articles state it. */
export async function reportFacts(
  desk: Desk,
  name: string,
  labels: Fact[],
  isScored: (fact: Fact) => boolean,
): Promise<void> {
  const proposals = (await desk.all<Fact>('/proposals', { status: 'pending' })).filter(isScored);
  const wanted = labels.filter((label) => isScored(label) && !label.optional && label.field !== 'benchmark');
  const distinct = [...groupBy(wanted, ({ model, field, value }) => `${keyOf(model)} ${field} ${value}`).values()];
  reportF1(
    `${name}: ${proposals.length} proposals`,
    average(proposals, (proposal) => labels.some((label) => agree(label, proposal))),
    average(distinct, (same) => same.some((label) => proposals.some((proposal) => agree(label, proposal)))),
  );
}

export async function measureAnnouncements(folder: string): Promise<void> {
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.jsonl')))
    await onDesk({}, async (desk) => {
      const rows = rowsOf<Record<'url' | 'title' | 'text' | 'publisher', string> & { facts: Fact[] }>(folder, file);
      await desk.load(rows.map(({ url, title, text, publisher }) => ({ url, title, text, publisher })));
      const labels = rows.flatMap(({ facts }) => facts);
      // Only standard values are labelled, so a qualified one, such as a batch price, is scored only where it is one of them.
      await reportFacts(
        desk,
        file,
        labels,
        (fact) => ANNOUNCED.includes(fact.field) && (!fact.qualifier || labels.some((label) => agree(label, fact))),
      );
    });
}
