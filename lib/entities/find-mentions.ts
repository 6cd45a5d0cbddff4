import { unique } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import { type Span, spanOf } from '@/lib/text/patterns';
import { type EntityKind, nameGoesOn } from './aliases';
import { nameKey } from './name-key';

/** A known model or organisation, where a text names it. */
export interface Named extends Span {
  id: string;
  kind: EntityKind;
  /** The alias that it was found by. */
  key: string;
  name: string;
  makerId: string | null;
}

const WORD = /[\p{L}\d]+(?:\.[\p{L}\d]+)*\+?/gu;
const JOINS = /^[ \u00a0_:\u2010-\u2013-]$/;
const MOST_WORDS = 7;
const IN_A_NAME = /[\p{Lu}\d]|^(?:mini|nano|pro|turbo)$/u;

/** Each run of words that could be a name, longest first. It is these that are looked up, so the list of names can be any size. */
function runsIn(text: string, anyCase: boolean): (Span & { key: string })[] {
  const words = Array.from(text.matchAll(WORD), spanOf);
  const fits = (at: number): boolean => {
    const { start, end } = words[at] as Span;
    return anyCase || IN_A_NAME.test(text.slice(start, end)) || text[start - 1] === '-' || text[end] === '-';
  };
  return words.flatMap(({ start }, first) => {
    const runs = [];
    for (let last = first; last < Math.min(words.length, first + MOST_WORDS) && fits(last); last += 1) {
      const word = words[last] as Span;
      if (last > first && !JOINS.test(text.slice(words[last - 1]?.end, word.start))) break;
      const written = text.slice(start, word.end);
      if (/^\p{L}/u.test(written) && (anyCase || /[\p{Lu}\d]/u.test(written)))
        runs.unshift({ start, end: word.end, key: nameKey(written) });
    }
    return runs;
  });
}

/** The names in each text, in order. No model has a say: they are found by their aliases. A question may be in `anyCase`. */
export async function findNamed(db: Db, texts: readonly string[], { anyCase = false } = {}): Promise<Named[][]> {
  const runs = texts.map((text) => runsIn(text, anyCase));
  const keys = unique(runs.flat().map(({ key }) => key)).flatMap((key) => [key, `@${key}`]);
  const rows =
    keys.length === 0
      ? []
      : await select<Omit<Named, keyof Span>>(
          db,
          sql`SELECT a.key, e.id, e.kind, e.name, e.maker_id AS "makerId" FROM entity_aliases a JOIN entities e ON e.id = a.entity_id
      WHERE a.key = ANY(${keys}::text[]) AND a.origin <> 'proposal'`,
        );
  const known = new Map(rows.map((row) => [row.key, row]));
  return texts.map((text, index) => {
    const found: Named[] = [];
    for (const { start, end, key } of runs[index] ?? []) {
      if (start < (found.at(-1)?.end ?? 0)) continue;
      const model = known.get(key);
      const entity =
        known.get(`@${key}`) ??
        (model &&
        !nameGoesOn(key, text.slice(end, end + 24)) &&
        !/[\p{L}\d]-$/u.test(text.slice(Math.max(0, start - 2), start))
          ? model
          : null);
      if (entity) found.push({ ...entity, start, end });
    }
    return found;
  });
}
