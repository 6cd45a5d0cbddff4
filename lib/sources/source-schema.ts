import { z } from 'zod';
import { storable } from '@/lib/text/strings';
import { TRUST_TIERS } from '@/lib/trust/tiers';

export const MAX_WEIGHT = 100;

const label = z.string().overwrite(storable).trim().max(200);
const header = z
  .string()
  .trim()
  .max(8192)
  .regex(/^[ -~]*$/, 'A cookie or a token is one line of plain ASCII.');
const tier = z.enum(TRUST_TIERS);

export const visibility = z.enum(['public', 'members']);

/** What an admin can set, and later change. */
export const sourceSettings = z
  .object({
    title: label,
    topic: label,
    publisher: label.describe('Who speaks through it. By default, the domain of its address.'),
    weight: z.number().min(0).max(MAX_WEIGHT),
    kind: z.enum(['publication', 'community', 'aggregator']),
    visibility: visibility.describe('By default `public`, unless its address holds a login or what looks like a key.'),
    tier: tier.describe("The tier of a publication's articles."),
    roster: z.record(z.string().max(100), tier).describe("A community's logins, and their tiers."),
    collaborators: z.array(z.string().max(100)).max(5000),
    fullText: z.boolean().describe('Fetch the page of an entry that carries only a summary.'),
    aiOnly: z.boolean().describe('Rank only those of its items that are on AI.'),
    selector: label.describe('A CSS selector that narrows a listing or a watched page.'),
    paused: z.boolean(),
    leastVotes: z.int32().min(0).describe('How many votes a post needs to stand in the rail.'),
    cookie: header.describe(
      "Sent to the source's own origin only, and never given back. It makes the source `members`.",
    ),
    token: header.describe('For `github`. Never given back.'),
    password: z
      .string()
      .overwrite(storable)
      .max(1024)
      .describe('For a `mailbox`, if its address has none. Never given back.'),
  })
  .partial();

export const newSource = sourceSettings.extend({
  url: z.string().max(4096),
  format: z
    .enum(['feed', 'listing', 'page', 'catalogue', 'mailbox', 'hackernews', 'github', 'huggingface'])
    .optional()
    .meta({ default: 'feed', description: 'An address that is already followed keeps its format by default.' }),
});

export const sourceChanges = sourceSettings.extend({
  url: newSource.shape.url.optional(),
  format: newSource.shape.format.unwrap().optional(),
});

export type SourceSettings = z.infer<typeof sourceChanges>;
export type NewSource = z.input<typeof newSource>;
