// A catalogue in the shape of models.dev's api.json becomes text: a line for each entry, with a cell for each value.
import { z } from 'zod';
import { groupBy, sum, uniqueBy } from '@/lib/core/collections';
import { BroadsheetError } from '@/lib/core/errors';
import { RESELLER } from '../resellers';
import { cleanLine } from './item';

export const CATALOGUE = 'application/json; profile=catalogue';

const lenient = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);
/** Spreadsheets and converters put numbers in quotes. A comma could mean thousands or decimals, so it is not read. */
const quotedNumber = z
  .string()
  .trim()
  .regex(/^\d+(?:\.\d+)?$/)
  .transform(Number);
const number = z.number().or(quotedNumber).pipe(z.number().min(0));
const words = lenient(z.string().trim().min(1));
const flag = lenient(z.boolean().or(z.stringbool()));
const amount = lenient(number);
const prices = z.object({ input: amount, output: amount });
const entrySchema = z.object({
  id: words,
  name: words,
  family: words,
  status: words,
  release_date: words,
  knowledge: words,
  reasoning: flag,
  tool_call: flag,
  open_weights: flag,
  cost: lenient(
    prices.extend({
      cache_read: amount,
      tiers: lenient(z.array(prices.extend({ tier: z.object({ size: number }) })).max(4)),
    }),
  ),
  limit: lenient(z.object({ context: amount, output: amount })),
  modalities: lenient(z.object({ input: lenient(z.array(z.string())), output: lenient(z.array(z.string())) })),
});
const catalogueSchema = z.record(
  z.string(),
  lenient(z.object({ name: words, models: z.record(z.string(), lenient(entrySchema)) })),
);

type Entry = z.infer<typeof entrySchema> & { id: string; name: string };
interface Provider {
  name: string;
  entries: Entry[];
}

function providersOf(json: string): Provider[] {
  const refusal = (why: string): BroadsheetError =>
    new BroadsheetError('not_a_feed', `That is not a catalogue: ${why}. It needs the shape of models.dev's api.json.`);
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch {
    throw refusal('it is not JSON, or is cut short');
  }
  const providers = Object.entries(catalogueSchema.safeParse(parsed).data ?? {})
    .map(([key, provider]) => ({
      name: provider?.name ?? key,
      entries: Object.entries(provider?.models ?? {}).flatMap(([id, entry]) =>
        entry && entry.status !== 'deprecated'
          ? { ...entry, id: entry.id ?? id, name: (entry.name ?? id).replace(/ *\(latest\)$/i, '') }
          : [],
      ),
    }))
    .filter(({ entries }) => entries.length > 0);
  if (providers.length === 0) throw refusal('no provider in it lists any models');
  return providers;
}

const familyOf = ({ name }: Entry): string => /\p{L}+/u.exec(name)?.[0].toLowerCase() ?? '';
const IS_RESELLER = new RegExp(`\\b(?:${RESELLER})\\b`, 'i');

/** The file does not say who made what. A family's maker is taken to be the provider whose list it fills the most. */
function makersOf(providers: Provider[]): Map<string, Provider> {
  const shares = providers
    .filter(
      ({ name, entries }) =>
        !IS_RESELLER.test(name) && entries.filter(({ id }) => id.includes('/')).length < entries.length / 2,
    )
    .flatMap((provider) =>
      [...groupBy(provider.entries, familyOf)].map(([family, own]) => ({
        family,
        provider,
        share: own.length / provider.entries.length,
      })),
    )
    .sort((a, b) => b.share - a.share || a.provider.name.length - b.provider.name.length);
  const first = uniqueBy(shares, ({ family }) => family);
  // One that mostly sells other makers' families is a host, also of those that nobody else lists.
  const isMaker = (provider: Provider): boolean =>
    sum(first.filter((one) => one.provider === provider).map(({ share }) => share)) >= 0.5;
  const makers = new Set(providers.filter(isMaker));
  return new Map(
    uniqueBy(
      shares.filter(({ provider }) => makers.has(provider)),
      ({ family }) => family,
    ).map(({ family, provider }) => [family, provider]),
  );
}

type Cell = [label: string, value: string | number | boolean | string[] | undefined];
const dollars = (price?: number): string | undefined =>
  price === undefined ? undefined : `$${Number(price.toFixed(6))}`;

function priceCells({ cost }: Entry, host?: string): Cell[] {
  const pair = (qualifier: string, { input, output }: z.infer<typeof prices> = {}): Cell[] => [
    [`input price${qualifier}`, dollars(input)],
    [`output price${qualifier}`, dollars(output)],
  ];
  // A host that bills by subscription lists its prices as 0.
  if (host) return cost?.input || cost?.output ? pair(` (${host})`, cost) : [];
  return [
    ...pair('', cost),
    ['input price (cached)', dollars(cost?.cache_read)],
    ...(cost?.tiers ?? []).flatMap((tier) => pair(` (over ${tier.tier.size / 1000}K)`, tier)),
  ];
}

function specCells({ limit, modalities, ...entry }: Entry): Cell[] {
  return [
    ['family', entry.family],
    ['release date', entry.release_date],
    ['context window', limit?.context || undefined],
    ['max output tokens', limit?.output || undefined],
    ['open weights', entry.open_weights],
    ['knowledge cutoff', entry.knowledge],
    ['input modalities', modalities?.input],
    ['output modalities', modalities?.output],
    ['tool use', entry.tool_call],
    ['reasoning', entry.reasoning],
  ];
}

function lineOf({ name, id }: Entry, cells: Cell[]): string {
  const show = (value: Cell[1]): string =>
    typeof value === 'boolean' ? (value ? 'yes' : 'no') : [value].flat().join(', ');
  const all: Cell[] = [['Model', name], ['id', id.replace(/.*\//, '')], ...cells];
  return all
    .filter(([, value]) => value !== undefined)
    .map(([label, value]) => cleanLine(`${label}: ${show(value)}`.replaceAll('|', ' '), 100))
    .join(' | ');
}

/** Makers come first. A host gives only its prices, unless it is the first to list that model. */
export function catalogueText(json: string): string {
  const providers = providersOf(json);
  const makers = makersOf(providers);
  const listed = providers.flatMap((provider) =>
    provider.entries.map((entry) => ({ provider, entry, isOwn: makers.get(familyOf(entry)) === provider })),
  );
  const described = new Set<string>();
  const lines = listed
    .sort((a, b) => Number(b.isOwn) - Number(a.isOwn))
    .map(({ provider: { name }, entry, isOwn }) => {
      const keys = [entry.name, entry.id.replace(/.*\//, '')].map((one) =>
        one.toLowerCase().replace(/[^\p{L}\d]/gu, ''),
      );
      const isFirst = keys.every((key) => !described.has(key));
      for (const key of keys) described.add(key);
      const cells: Cell[] = isOwn
        ? [['developer', name], ...priceCells(entry), ...specCells(entry)]
        : [...priceCells(entry, name), ...(isFirst ? specCells(entry) : [])];
      return cells.length > 0 ? lineOf(entry, cells) : '';
    });
  return lines.filter(Boolean).join('\n\n');
}
