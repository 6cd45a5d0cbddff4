import { z } from 'zod';
import { type RevisionText, revisionTexts } from '@/lib/articles/revision-texts';
import { isBroadsheetError } from '@/lib/core/errors';
import { requireBackgroundBudget } from '@/lib/guard/budget';
import type { GuardContext } from '@/lib/guard/guard';
import { instructions } from '@/lib/guard/instructions';
import type { Prompt } from '@/lib/guard/prompt';
import type { JobHandler, Jobs } from '@/lib/queue/jobs';
import { partOf } from '@/lib/text/strings';
import { dropContradicted } from './drop-contradicted';
import { factsByRules, type RulesContext } from './facts-by-rules';
import { type Claim, type Fact, FIELD_NAMES, MAX_LENGTHS } from './fields';
import { MAX_PROPOSALS_PER_ARTICLE, proposeFacts } from './propose';
import { proposeFromCatalogue } from './read-catalogue';
import { factsAmong, validateClaim } from './validate-claim';

const EXTRACT = instructions`
List what the article states about named AI models. Reply with JSON only, in this shape, every value a string:
{"facts": [{"model": "…", "field": "…", "qualifier": "…", "value": "…", "quote": "…"}]}
"model": one model's name with its version and size, spelled as the article spells it.
"field": one of context_window; max_output_tokens; parameters (the total); input_price; output_price; license; developer; release_date; knowledge_cutoff; input_modalities; output_modalities; open_weights; tool_use; reasoning; benchmark.
"qualifier": empty for the standard value. Otherwise name the benchmark, price tier or reseller.
"value": as written, with its unit. Use yes or no for open_weights, tool_use and reasoning.
"quote": the one sentence or table row which states it, copied exactly.
Leave out rumours and plans. Give at most 50 facts, or an empty list.`;

export const claimsSchema = z.strictObject({
  facts: z
    .array(
      z.strictObject({
        model: z.string().max(MAX_LENGTHS.model),
        field: z.enum(FIELD_NAMES),
        qualifier: z.string().max(MAX_LENGTHS.qualifier),
        value: z.string().max(MAX_LENGTHS.value),
        quote: z.string().max(MAX_LENGTHS.quote),
      }),
    )
    .max(MAX_PROPOSALS_PER_ARTICLE),
});

/** About 2,500 tokens, which leaves a model with a context of 16,000 room to answer. */
const PART_LENGTH = 10_000;
/** Each part repeats the end of the one before, so that no quote is cut in two. */
const OVERLAP = MAX_LENGTHS.quote;
/** A model's hidden reasoning counts against it too. */
const MAX_OUTPUT_TOKENS = 8000;
export const EXTRACTION_SIZE = { characters: PART_LENGTH + OVERLAP, maxOutputTokens: MAX_OUTPUT_TOKENS };

type ExtractionContext = GuardContext & RulesContext;

async function askModel(
  context: GuardContext,
  revision: RevisionText,
  part: number,
  signal?: AbortSignal,
): Promise<Fact[] | 'cut'> {
  await requireBackgroundBudget(context);
  const { articleId, title } = revision;
  const text = partOf(revision.text, Math.max(0, part * PART_LENGTH - OVERLAP), (part + 1) * PART_LENGTH);
  const accept = async ({ facts }: { facts: Claim[] }): Promise<string | null> => {
    const faults = facts
      .map((claim) => validateClaim(claim, revision))
      .flatMap((verdict) => (verdict.ok ? [] : [verdict.reason]));
    return faults.length === facts.length ? (faults[0] ?? null) : null;
  };
  const prompt: Prompt = {
    feature: 'extraction',
    instructions: EXTRACT,
    documents: [{ label: 'article', title, text, articleId }],
    maxOutputTokens: MAX_OUTPUT_TOKENS,
  };
  const output = await context.guard.generate(prompt, claimsSchema, { signal, accept });
  if (output.ok) return factsAmong(output.value.facts, revision);
  return output.reason === 'too_long' ? 'cut' : [];
}

async function applyRules(context: ExtractionContext, revision: RevisionText): Promise<Fact[]> {
  try {
    return await factsByRules(context, revision);
  } catch (error) {
    if (!isBroadsheetError(error, 'too_large')) throw error;
    // Another try would hold the thread as long again.
    context.log.warn({ articleId: revision.articleId }, `No facts were taken from an article. ${error.message}`);
    return [];
  }
}

/** Reads an article with the chat model, or by rules if there is none or its reply is cut or never comes. A failure is then thrown, so the job is retried. */
export async function extractFacts(
  context: ExtractionContext,
  { articleId, part = 0 }: Jobs['extract'],
  signal?: AbortSignal,
): Promise<void> {
  const { db, guard, queue } = context;
  const article = await db.article.findUnique({
    where: { id: articleId },
    select: { revisionId: true, source: { select: { format: true } } },
  });
  const [revision] = await revisionTexts(db, [article?.revisionId ?? '']);
  if (!revision) return;
  if (article?.source.format === 'catalogue') return proposeFromCatalogue(context, revision, signal);
  const propose = (facts: Fact[]): Promise<boolean> => proposeFacts(context, revision, facts);
  const byRules = async (): Promise<boolean> => propose(await applyRules(context, revision));
  if (!guard.chatModel) {
    await byRules();
    return;
  }
  const reply = await askModel(context, revision, part, signal).catch(async (error: unknown) => {
    if (isBroadsheetError(error, 'model_failed') && !signal?.aborted) await byRules();
    throw error;
  });
  const hasRoom = await (reply === 'cut'
    ? byRules()
    : propose(await dropContradicted(context.models, reply, revision)));
  if (hasRoom && revision.text.length > (part + 1) * PART_LENGTH)
    await queue.send(db, 'extract', [{ articleId, part: part + 1 }], { once: true });
}

export const EXTRACT_JOB: JobHandler<'extract', ExtractionContext> = {
  concurrency: 1,
  run: (context, [job], signal) => extractFacts(context, job, signal),
};
