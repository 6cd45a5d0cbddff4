// The evidence for the summary of one article. A long one is read in parts, and each part gives its best passages.
import { chunk } from 'es-toolkit';
import { z } from 'zod';
import { summariesById } from '@/lib/articles/article-summary';
import { BroadsheetError, isBroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import type { GuardContext } from '@/lib/guard/guard';
import { instructions } from '@/lib/guard/instructions';
import { MAX_PASSAGE } from '@/lib/search/split-passages';
import { isEnglish } from '@/lib/text/is-english';
import { typicalOf } from '@/lib/text/most-typical';
import { FRAME, numberPassages } from '@/lib/writing/number-passages';
import { MAX_OUTPUT_TOKENS } from '@/lib/writing/write';
import type { AnswerEvent, Fallback } from './answer';
import type { Turn } from './chat-prompts';
import { type Found, wholeArticle } from './gather';
import type { Plan } from './plan';
import type { Research } from './research';

const CHOOSE = instructions`
These numbered passages are one part of a long report. Choose those that its summary most needs: findings, figures and conclusions, and not methods or references.
Reply with JSON only, with the most needed first, in this shape: {"passages": [3, 1]}`;

const chosenSchema = z.strictObject({ passages: z.array(z.int()).max(100) });

export const MOST_PARTS = 8;

async function passagesOf(db: Db, articleId: string): Promise<Found[]> {
  const article = (await summariesById(db, [articleId])).get(articleId);
  if (!article) throw new BroadsheetError('not_found', 'There is no article with that id.');
  const { revisionId, publishedAt: date, excerpt: text } = article;
  return wholeArticle(db, { text, article, revisionId, date, relevance: 1 });
}

/** The model only points at passages, so nothing unchecked comes of it. None if it fails. */
async function chosenByModel({ guard, settings }: GuardContext, part: Found[], { signal }: Turn): Promise<Found[]> {
  const { documents } = numberPassages(part, [], settings.BROADSHEET_PROMPT_CHARACTERS);
  const prompt = { feature: 'summary', instructions: CHOOSE, documents, maxOutputTokens: MAX_OUTPUT_TOKENS } as const;
  const output = await guard.generate(prompt, chosenSchema, { signal }).catch((error: unknown) => {
    if (!isBroadsheetError(error)) throw error;
    return null;
  });
  return output?.ok ? [...new Set(output.value.passages)].flatMap((n) => part[n - 1] ?? []) : [];
}

/** The first passage and the best of each part, in their order: as many as fit in one prompt. */
async function* bestOfEachPart(context: GuardContext, turn: Turn, all: Found[]): AsyncGenerator<AnswerEvent, Found[]> {
  // The question takes as much room as one passage.
  const room = Math.max(2, Math.floor(context.settings.BROADSHEET_PROMPT_CHARACTERS / (MAX_PASSAGE + FRAME)) - 1);
  if (all.length <= room) return all;
  const count = Math.min(MOST_PARTS, room - 1, Math.ceil(all.length / room));
  const parts = chunk(all.slice(1), Math.ceil((all.length - 1) / count));
  const each = Math.floor((room - 1) / parts.length);
  const texts = all.map(({ text }) => text);
  const typical = typicalOf(texts);
  const best = new Set(all.slice(0, 1));
  let isModelOfUse = true;
  for (const [place, part] of parts.entries()) {
    yield { type: 'step', step: `Reading part ${place + 1} of ${parts.length}` };
    const chosen: Found[] = isModelOfUse ? await chosenByModel(context, typicalOf(texts)(part, room), turn) : [];
    isModelOfUse = chosen.length > 0;
    for (const passage of (isModelOfUse ? chosen : typical(part, each)).slice(0, each)) best.add(passage);
  }
  return all.filter((passage) => best.has(passage));
}

export async function* readForSummary(
  context: GuardContext,
  turn: Turn,
  plan: Plan,
  given?: Fallback,
): AsyncGenerator<AnswerEvent, Research> {
  const { db, guard } = context;
  const found = await passagesOf(db, plan.scope.articleIds?.[0] ?? '');
  const isForeign = !isEnglish(found.map(({ text }) => text).join('\n'));
  const fallback = given ?? (guard.chatModel && isForeign ? 'foreign' : undefined);
  const evidence = guard.chatModel && !fallback ? yield* bestOfEachPart(context, turn, found) : found;
  return {
    findings: { plan, found, evidence, belonging: [], view: undefined, isLacking: false, isWidened: false },
    fallback,
  };
}
