import { uniqBy } from 'es-toolkit';
import { HAS_SIZE } from './introductions';
import { nameKey } from '@/lib/text/names/name-key';
import { VARIANT } from '@/lib/text/names/name-words';

/** An organisation makes models. A `name` is any other, which has a page and no say in the table, rank or Ask. */
export type EntityKind = 'model' | 'organisation' | 'name';

/**
 * Where an alias came from. One from a `proposal` may be a chat model's, or may have passed a local model, so by
 * guarantee 7 it finds no mention until another origin confirms it.
 */
export type AliasOrigin = 'person' | 'catalogue' | 'rules' | 'proposal';

/** From the least sure origin to the surest. */
export const FIRMNESS: AliasOrigin[] = ['proposal', 'rules', 'catalogue', 'person'];

/** A model may share its maker's name, so each kind has keys of its own. */
export const KEY_PREFIX: Record<EntityKind, string> = { model: '', organisation: '@', name: '#' };

export const aliasKey = (kind: EntityKind, name: string): string => KEY_PREFIX[kind] + nameKey(name);

const SUFFIX = / (?:AI|Labs?|Research|Inc|Technologies|Cloud)$/;
const ONLY_AN_EDITION = new RegExp(`^(?:${VARIANT}|V|Code|Chat|Image|Embed\\w*)\\b|^[A-Z]?\\d|^V\\d`, 'i');

/** How the press shortens a name: "Opus 4.5" for "Claude Opus 4.5", "Larkspur" for "Larkspur Labs". */
export function shortFormOf(kind: EntityKind, name: string): string | null {
  if (kind === 'name') return null;
  if (kind === 'organisation') return SUFFIX.test(name) ? name.replace(SUFFIX, '') : null;
  const rest = /^\p{L}+[ -](\p{Lu}.*\d.*)$/u.exec(name)?.[1];
  if (!rest || HAS_SIZE.test(rest)) return null;
  return /^[A-UW-Z]\d+\.\d/.test(rest) || (/^\p{L}{3,}[ -]?\d/u.test(rest) && !ONLY_AN_EDITION.test(rest))
    ? rest
    : null;
}

/** Makers put the version before the edition or after it: "Claude 3.5 Sonnet" is "Claude Sonnet 3.5". */
function otherOrderOf(name: string): string[] {
  const [, family, one = '', other = ''] = /^(\p{L}+) (\S+) (\S+)$/u.exec(name) ?? [];
  return family && [one, other].filter((part) => /^\d+(\.\d+)?$/.test(part)).length === 1 && !HAS_SIZE.test(name)
    ? [`${family} ${other} ${one}`]
    : [];
}

/** The aliases that a name brings. A proposal's name brings only itself. */
export function spellingsOf(
  { kind, name, also = [] }: { kind: EntityKind; name: string; also?: string[] },
  origin: AliasOrigin,
): { key: string; written: string }[] {
  const implied =
    origin === 'proposal' || kind === 'name' ? [] : [shortFormOf(kind, name) ?? [], otherOrderOf(name)].flat();
  const spellings = [name, ...also, ...implied].map((written) => ({ key: aliasKey(kind, written), written }));
  return uniqBy(spellings, ({ key }) => key);
}
