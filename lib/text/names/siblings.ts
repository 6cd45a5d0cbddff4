// Whether a text speaks of a name's siblings and never of the name. The two tests differ in what makes a family.
import { foldText } from '@/lib/text/terms';
import { type Name, readNames } from './read-names';

/** A short form, or one with its maker before it, is the same name: "Opus 4.5" and "Claude Opus 4.5". */
const endAlike = (key: string, other: string): boolean => key.endsWith(other) || other.endsWith(key);

const wordBeforeVersion = ({ name }: Name): string | undefined => /\p{L}+(?=\P{L}*\d)/u.exec(foldText(name))?.[0];

/**
 * For a name that a person typed, perhaps without its first words. A family shares the word before the version, so
 * "Heron 2" and "Grey Heron 3 Mini" are siblings of "Heron 3".
 */
export function namesOnlyOtherVersions(text: string, name: Name): boolean {
  const family = wordBeforeVersion(name);
  if (!family) return false;
  const relatives = readNames(text).filter((other) => wordBeforeVersion(other) === family);
  return relatives.length > 0 && !relatives.some(({ key }) => endAlike(key, name.key));
}

export const isProduct = ({ key, known }: Name): boolean => /\d/.test(key) || known?.kind === 'model';

/** "H200s" are several of the H200, where an "L40S" is another chip. */
const singularKey = ({ name, key }: Name): string => (/\ds$/.test(name) ? key.slice(0, -1) : key);

function isSameName(one: Name, other: Name): boolean {
  if (one.known && other.known) return one.known.id === other.known.id;
  return endAlike(singularKey(one), singularKey(other));
}

const firstWord = ({ name }: Name): string => /\p{L}+/u.exec(foldText(name))?.[0] ?? '';

/**
 * For a name in a claim, which may have the wrong edition as well as the wrong version. A family shares its first word, so
 * "Heron Swift 3" is a sibling of "Heron Deep 3". A sibling that the claim names too does not count.
 */
export function namesOnlyOtherProducts(inEvidence: Name[], name: Name, inClaim: Name[]): boolean {
  const family = inEvidence.filter((other) => firstWord(other) === firstWord(name));
  const siblings = family.filter((other) => isProduct(other) && !inClaim.some((own) => isSameName(own, other)));
  return siblings.length > 0 && !family.some((other) => isSameName(name, other));
}
