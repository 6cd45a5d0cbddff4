// Plain names are looked up apart from models and labs, so that knowing more of them changes neither rank nor Ask.
import { uniq } from 'es-toolkit';
import type { Db } from '@/lib/db/client';
import { select, sql } from '@/lib/db/sql';
import type { Audience } from '@/lib/db/visitors/audience';
import { type KeyedSpan, possibleNames } from '@/lib/text/names/known-names';
import { KEY_PREFIX } from './aliases';
import { isAcronym, blankMarkers, withoutSignature } from './name-uses';

/** An entity, where a text writes one of its aliases. */
export interface FoundName extends KeyedSpan {
  id: string;
}

interface PlainAlias {
  key: string;
  id: string;
  /** As each audience knows it. Null for visitors if they do not. */
  visitors: string | null;
  members: string;
}

/** "US" is not the "Us" of a headline. */
const isSpelledAs = (found: string, written: string): boolean => !isAcronym(written) || found === found.toUpperCase();

/** Places are in the title, a line break and the text. A name counts inside a longer one: "Pebble Watch" names Pebble. */
export async function findPlainNames(
  db: Db,
  articles: readonly { title: string; text: string }[],
): Promise<Record<Audience, FoundName[][]>> {
  const texts = articles.map(({ title, text }) =>
    blankMarkers(`${withoutSignature(title).padEnd(title.length)}\n${text}`),
  );
  const spans = texts.map((text) =>
    possibleNames(text, false).map((span) => ({
      ...span,
      key: KEY_PREFIX.name + span.key,
      written: text.slice(span.start, span.end),
    })),
  );
  const aliases = await select<PlainAlias>(
    db,
    sql`SELECT key, entity_id AS id, public_written AS visitors, written AS members FROM entity_aliases
      WHERE key = ANY(${uniq(spans.flat().map(({ key }) => key))}::text[])`,
  );
  const byKey = new Map(aliases.map((alias) => [alias.key, alias]));
  const foundBy = (audience: Audience): FoundName[][] =>
    spans.map((own) =>
      own.flatMap(({ written, ...span }) => {
        const alias = byKey.get(span.key);
        const known = alias?.[audience];
        return known && isSpelledAs(written, known) ? { ...span, id: alias.id } : [];
      }),
    );
  return { visitors: foundBy('visitors'), members: foundBy('members') };
}
