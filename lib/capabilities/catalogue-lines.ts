import type { NewName } from '@/lib/entities/learn-name';
import { UNREAD } from '@/lib/sources/parse/catalogue/catalogue-text';
import { nameKey } from '@/lib/text/names/name-key';
import { MAX_NAME } from '@/lib/text/names/written-names';
import { spanOf } from '@/lib/text/patterns';
import { type Fact, FIELD_NAMES } from './fields';
import { parseValue } from './parse-value';

export interface CatalogueLine {
  /** If the line introduces a model under its maker. */
  name?: NewName;
  /** When the catalogue last changed that model's entry. */
  updatedAt?: Date;
  facts: Fact[];
  isUnread: boolean;
}

const CELL = /(?:^| \| )([\w ]+?)(?: \(([^|]{1,60})\))?: ([^|]+?)(?= \| |$)/g;

export const linesOf = (text: string): string[] => text.split('\n').filter(Boolean);

/** Reads a line of a catalogue's text back. */
export function readLine(line: string): CatalogueLine {
  const cells = Array.from(line.matchAll(CELL), (match) => ({
    label: match[1]?.replaceAll(' ', '_'),
    qualifier: match[2] ?? '',
    written: match[3] ?? '',
    quote: line.slice(0, spanOf(match).end),
  }));
  const [model = '', id = '', maker, family, updated = ''] = ['Model', 'id', 'maker', 'family', 'updated'].map(
    (wanted) => cells.find(({ label }) => label === wanted)?.written,
  );
  if (/\[[A-Z_]+[\]:]/.test(`${model} ${maker}`)) return { facts: [], isUnread: false };
  if (line.startsWith(UNREAD) || !nameKey(model) || model.length > MAX_NAME) return { facts: [], isUnread: true };
  const facts = cells.flatMap(({ label, qualifier, written, quote }) => {
    const field = FIELD_NAMES.find((name) => name === label);
    const value = field ? parseValue(field, written) : null;
    return field && value !== null ? { model, field, qualifier, value, quote } : [];
  });
  if (!maker) return { facts, isUnread: facts.length === 0 };
  return {
    facts,
    isUnread: false,
    updatedAt: /^\d{4}-\d\d/.test(updated) && Date.parse(updated) ? new Date(updated) : undefined,
    name: { kind: 'model', name: model, also: /^[\w.:-]+$/.test(id) ? [id] : [], maker, family },
  };
}
