// Which of a catalogue's values become lines of its text, and in what order.
import { groupBy } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import { nameKey } from '@/lib/text/names/name-key';
import { type ListedModel, type Provider, readCatalogueFile } from './catalogue-file';
import { type CatalogueCell, detailsLine, joinLines, qualified, unreadLine, valueLines } from './line-format';
import { lastPartOf, type MadeModel, madeModels } from './makers';

export const CATALOGUE = 'application/json; profile=catalogue';
/** About seven times what models.dev gives. */
export const MAX_CATALOGUE_VALUES = 100_000;

type Prices = Pick<NonNullable<ListedModel['cost']>, 'input' | 'output'>;

const dollars = (price?: number): string | undefined =>
  price === undefined ? undefined : `$${Number(price.toFixed(6))}`;
/** A plan that bills by subscription, and a free trial, list their prices as 0. */
const charges = ({ cost }: ListedModel): boolean => Boolean(cost?.input || cost?.output);

const priceCells = (qualifier: string, { input, output }: Prices = {}): CatalogueCell[] => [
  [qualified('input price', qualifier), dollars(input || undefined)],
  [qualified('output price', qualifier), dollars(output || undefined)],
];

function standardCells({ entry, maker, offer }: MadeModel): CatalogueCell[] {
  const { limit, modalities } = entry;
  const cost = offer?.cost;
  return [
    ['developer', maker],
    ...priceCells('', cost),
    [qualified('input price', 'cached'), dollars(cost?.cache_read || undefined)],
    ...(cost?.tiers ?? []).flatMap((tier) => priceCells(`over ${tier.tier.size / 1000}K`, tier)),
    ['release date', entry.release_date],
    ['context window', limit?.context || undefined],
    ['max output tokens', limit?.output || undefined],
    ['open weights', entry.open_weights],
    ['license', entry.license],
    ['knowledge cutoff', entry.knowledge],
    ['input modalities', modalities?.input],
    ['output modalities', modalities?.output],
    ['tool use', entry.tool_call],
    ['reasoning', entry.reasoning],
  ];
}

function benchmarkCells({ benchmarks = [] }: ListedModel): CatalogueCell[] {
  return benchmarks.flatMap((one): CatalogueCell[] => {
    const conditions = [one?.name, one?.version, one?.variant, one?.dataset, one?.harness].filter(Boolean);
    return one?.name ? [[qualified('benchmark', conditions.join(', ')), one.score]] : [];
  });
}

/** A seller's prices, and its context window where that is not the maker's. Its further offers of the model go by their ids. */
function sellerCells(seller: Provider, offers: ListedModel[], standardContext?: number): CatalogueCell[] {
  const paid = offers.filter(charges);
  const distinct = [...groupBy(paid, ({ cost }) => `${cost?.input} ${cost?.output}`).values()].map(([first]) => first);
  return distinct.flatMap(({ id, cost, limit }, place): CatalogueCell[] => {
    const qualifier = place === 0 ? seller.name : `${seller.name}, ${lastPartOf(id)}`;
    const context = limit?.context === standardContext ? undefined : limit?.context;
    return [...priceCells(qualifier, cost), [qualified('context window', qualifier), context || undefined]];
  });
}

/** Sellers write "Larkspur: Heron 2" and "larkspur/heron-2". */
const plainNameOf = ({ name }: ListedModel): string => lastPartOf(name).replace(/^[^:]+: /, '');
const keysOf = (entry: ListedModel): string[] => [nameKey(lastPartOf(entry.id)), nameKey(plainNameOf(entry))];

/** A model's names and standard values come first, from its maker, and then what each seller asks for it. */
export function catalogueText(json: string): string {
  const file = readCatalogueFile(json);
  const made = madeModels(file);
  const models = new Map<string, { name: string; context?: number }>();
  const lines: string[] = [];
  for (const same of groupBy(made, ({ entry }) => nameKey(entry.name)).values()) {
    const chosen = same.findLast(({ offer }) => offer) ?? same[0];
    const { name, family, limit } = chosen.entry;
    for (const { entry } of same) {
      for (const key of keysOf(entry)) models.set(key, models.get(key) ?? { name, context: limit?.context });
      lines.push(
        detailsLine(name, {
          id: lastPartOf(entry.id),
          maker: chosen.maker,
          family,
          updated: chosen.offer?.last_updated ?? chosen.entry.last_updated ?? chosen.entry.release_date,
        }),
      );
    }
    lines.push(...valueLines(name, [...standardCells(chosen), ...same.flatMap(({ entry }) => benchmarkCells(entry))]));
  }

  function modelOf(offer: ListedModel): { name: string; context?: number } {
    const model = keysOf(offer)
      .map((key) => models.get(key))
      .find(Boolean) ?? { name: plainNameOf(offer) };
    for (const key of keysOf(offer)) if (!models.has(key)) models.set(key, model);
    return model;
  }
  const makersOwn = new Set(made.map(({ offer }) => offer));
  for (const seller of file.providers)
    for (const [{ name, context }, offers] of groupBy(
      seller.entries.filter((offer) => !makersOwn.has(offer)),
      modelOf,
    ))
      lines.push(...valueLines(name, sellerCells(seller, offers, context)));

  if (lines.length > MAX_CATALOGUE_VALUES)
    throw new BroadsheetError(
      'too_large',
      `A catalogue can have at most ${MAX_CATALOGUE_VALUES.toLocaleString('en')} values.`,
    );
  return joinLines([...lines, ...file.unread.map(unreadLine)]);
}
