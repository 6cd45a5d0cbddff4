// models.dev's api.json lists each seller's offers. Its catalog.json has those as `providers`, and each model once under its lab.
import { z } from 'zod';
import { BroadsheetError } from '@/lib/core/errors';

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
const benchmark = z.object({
  name: words,
  score: amount,
  version: words,
  variant: words,
  dataset: words,
  harness: words,
});

const entrySchema = z.object({
  id: words,
  name: words,
  family: words,
  status: words,
  release_date: words,
  last_updated: words,
  knowledge: words,
  license: words,
  reasoning: flag,
  tool_call: flag,
  open_weights: flag,
  cost: lenient(
    prices.extend({ cache_read: amount, tiers: lenient(z.array(prices.extend({ tier: z.object({ size: number }) }))) }),
  ),
  limit: lenient(z.object({ context: amount, output: amount })),
  modalities: lenient(z.object({ input: lenient(z.array(z.string())), output: lenient(z.array(z.string())) })),
  benchmarks: lenient(z.array(lenient(benchmark))),
});
const entries = z.record(z.string(), z.unknown());
const providersSchema = z.record(z.string(), lenient(z.object({ name: words, models: entries })));
const wholeSchema = z.object({ models: entries, providers: providersSchema });

export type ListedModel = z.infer<typeof entrySchema> & { id: string; name: string };

export interface Provider {
  id: string;
  name: string;
  entries: ListedModel[];
}

export interface CatalogueFile {
  /** Each with an id of the form "lab/model". Null for api.json. */
  models: ListedModel[] | null;
  providers: Provider[];
  /** Where each value is that could not be read. */
  unread: string[];
}

/** The paths that the file fills and that the schema, which knows them, has left empty. */
function lostPaths(given: unknown, read: unknown, path: string): string[] {
  if (given === undefined || given === null || String(given).trim() === '') return [];
  if (read === undefined) return [path];
  if (typeof read !== 'object' || read === null) return [];
  return Object.entries(read).flatMap(([key, value]) =>
    lostPaths((given as Record<string, unknown>)[key], value, `${path}.${key}`),
  );
}

export function readCatalogueFile(json: string): CatalogueFile {
  const refusal = (why: string): BroadsheetError =>
    new BroadsheetError(
      'not_a_feed',
      `That is not a catalogue: ${why}. It needs the shape of models.dev's catalog.json or api.json.`,
    );
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch {
    throw refusal('it is not JSON, or is cut short');
  }
  const unread: string[] = [];
  function entriesOf(listed: Record<string, unknown>, place: string): ListedModel[] {
    return Object.entries(listed).flatMap(([id, given]) => {
      const entry = entrySchema.safeParse(given).data;
      unread.push(...lostPaths(given, entry, `${place}/${id}`));
      if (!entry || entry.status === 'deprecated') return [];
      return { ...entry, id: entry.id ?? id, name: (entry.name ?? id).replace(/ *\(latest\)$/i, '') };
    });
  }
  const whole = wholeSchema.safeParse(parsed).data;
  const providers = Object.entries(whole?.providers ?? providersSchema.safeParse(parsed).data ?? {})
    .map(([id, provider]) => ({ id, name: provider?.name ?? id, entries: entriesOf(provider?.models ?? {}, id) }))
    .filter((provider) => provider.entries.length > 0);
  const models = whole ? entriesOf(whole.models, 'models') : null;
  if (providers.length === 0 && !models?.length) throw refusal('no provider in it lists any models');
  return { models, providers, unread };
}
