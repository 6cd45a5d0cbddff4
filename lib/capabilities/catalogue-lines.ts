import type { NewName } from '@/lib/entities/learn-name';
import { isUnreadLine, parseLine } from '@/lib/sources/parse/catalogue/line-format';
import { nameKey } from '@/lib/text/names/name-key';
import { MAX_NAME } from '@/lib/text/names/written-names';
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

/** The name and the facts that a line of a catalogue's text gives. */
export function readLine(line: string): CatalogueLine {
  const { model, id = '', maker, family, updated = '', cells } = parseLine(line);
  if (/\[[A-Z_]+[\]:]/.test(`${model} ${maker}`)) return { facts: [], isUnread: false };
  if (isUnreadLine(line) || !nameKey(model) || model.length > MAX_NAME) return { facts: [], isUnread: true };
  const facts = cells.flatMap(({ label, qualifier, written, quote }) => {
    const field = FIELD_NAMES.find((name) => name === label.replaceAll(' ', '_'));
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
