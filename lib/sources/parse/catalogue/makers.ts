import { uniq } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import { RESELLER } from '../../resellers';
import type { CatalogueFile, ListedModel, Provider } from './catalogue-file';

/** A model as its maker describes it. `offer` is the maker's own listing, which has its prices. */
export interface MadeModel {
  entry: ListedModel;
  maker: string;
  offer?: ListedModel;
}

export const lastPartOf = (id: string): string => id.replace(/.*\//, '');
const familyOf = ({ name }: ListedModel): string =>
  /\p{L}+/u.exec(name.replace(/^[^:]+: /, ''))?.[0].toLowerCase() ?? '';
const labKey = (name: string): string => name.toLowerCase().replace(/[^a-z]|ai$/g, '');
const withoutRegion = (name: string): string => name.replace(/ \(.*\)$/, '');

const SELLS = new RegExp(`\\b(?:${RESELLER}|plan|gateway|router)\\b`, 'i');

function couldBeMaker({ name, entries }: Provider): boolean {
  const resold = entries.filter(({ id }) => id.includes('/'));
  const charges = entries.some(({ cost }) => cost?.input);
  return !SELLS.test(name) && charges && resold.length < entries.length / 2;
}

/** The lab that most sellers put before a family's ids, as in "larkspur/heron-2". */
function creditedLab(family: ListedModel[]): string | undefined {
  const labs = family.filter(({ id }) => id.includes('/')).map(({ id }) => labKey(id.split('/').at(-2) ?? ''));
  return [...groupBy(labs, (lab) => lab).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}

/** api.json names no makers. A provider makes a family if sellers credit it, or if it alone could and it sells no other's. */
function makersByFamily(providers: Provider[]): Map<string, Provider | undefined> {
  const families = groupBy(
    providers.flatMap(({ entries }) => entries),
    familyOf,
  );
  const candidates = providers
    .filter(couldBeMaker)
    .map((provider) => ({ provider, families: uniq(provider.entries.map(familyOf)) }));
  const listersOf = (family: string): typeof candidates => candidates.filter((one) => one.families.includes(family));
  const labs = new Map([...families].map(([family, entries]) => [family, creditedLab(entries)]));
  function makerOf(family: string): Provider | undefined {
    const listers = listersOf(family);
    const lab = labs.get(family);
    if (lab) return listers.find(({ provider }) => labKey(provider.id) === lab)?.provider;
    const [only] = listers;
    const isOwn = (other: string): boolean =>
      labs.get(other) ? labs.get(other) === labKey(only?.provider.id ?? '') : listersOf(other).length === 1;
    return listers.length === 1 && only?.families.every(isOwn) ? only.provider : undefined;
  }
  return new Map([...families.keys()].map((family) => [family, makerOf(family)]));
}

/** The models whose maker the file states, or leaves in no doubt. */
export function madeModels({ models, providers }: CatalogueFile): MadeModel[] {
  if (models)
    return models.map((entry) => {
      const [lab = ''] = entry.id.split('/');
      const provider = providers.find(({ id }) => id === lab);
      const offer = provider?.entries.find(({ id }) => lastPartOf(id) === lastPartOf(entry.id));
      return {
        entry,
        offer,
        maker: provider ? withoutRegion(provider.name) : lab.charAt(0).toUpperCase() + lab.slice(1),
      };
    });
  const makers = makersByFamily(providers);
  return providers.flatMap((provider) =>
    provider.entries
      .filter((entry) => makers.get(familyOf(entry)) === provider)
      .map((entry) => ({ entry, offer: entry, maker: withoutRegion(provider.name) })),
  );
}
