import type { Method } from '@/lib/grounding/check-sentence';
import { checkWritten } from '@/lib/grounding/check-written';
import type { GuardContext } from '@/lib/guard/guard';
import type { LocalModels, ModelContext } from '@/lib/models/tasks';
import { asOutsider } from '@/lib/trust/sanitize-content';
import { pattern } from '@/lib/text/patterns';
import type { Supported } from './answer';
import { promptFor, type Turn } from './chat-prompts';
import { type Evidence, isApproved, sourceOf } from './evidence';

const MAX_SENTENCES = 16;
/** A small model can loop until its tokens run out, and the reader would wait for nothing. */
const MAX_REPEATS = 3;
/** How many of the best passages an uncited reply is tried against. Each is one more chance for a false sentence. */
const PASSAGES_TRIED = 3;

const NOT_COVERED = /NOT[_ ]COVERED/i;
const SAYS_PASSAGES_ARE_SILENT = pattern`\b(?:passages?|documents?|articles?|sources?|texts?|
  context(?! window| length))\b.{0,40}(?:\bnot|n['’]t) (?:\w+ )?(?:say|answer|mention|contain|provide|cover|include|
  specify|state|address)|\b(?:none of the|no) (?:\w+ )?(?:passages?|documents?) (?:say|answer|mention|contain|provide)`;

export type Written =
  | { type: 'supported'; sentence: Supported; by: Method }
  | { type: 'withheld'; text: string; cited: Evidence[] }
  | { type: 'declined' | 'cut' };

/** The sentence with its quotes, if one of these sets of evidence supports it. */
async function firstSupporting(models: LocalModels, text: string, tries: Evidence[][]): Promise<Written | null> {
  for (const cited of tries) {
    const checked = await checkWritten({ models, urgency: 'person' }, text, cited.map(sourceOf));
    if (!checked.ok) continue;
    const support = checked.quotes.map(({ source, quote }) => ({
      passage: cited[source] as Evidence,
      quote: cited[source]?.quote ?? quote,
    }));
    const sentence = {
      text: asOutsider(text),
      support,
      isApproved: support.every(({ passage }) => isApproved(passage)),
    };
    return { type: 'supported', sentence, by: checked.by };
  }
  return null;
}

/** Guarantee 5: of what the model writes, only sentences that their cited evidence supports are given as `supported`. */
export async function* writeAnswer(
  { guard, models, settings }: GuardContext & ModelContext,
  turn: Turn,
  ranked: Evidence[],
): AsyncGenerator<Written> {
  const { prompt, evidence } = promptFor(turn, ranked, settings.BROADSHEET_PROMPT_CHARACTERS);
  const timesWritten = new Map<string, number>();
  const shown = new Set<string>();
  let hasCited = false;
  let hasDeclined = false;
  const verdict = (): string | null => (shown.size === 0 && !hasDeclined ? 'no_sentence_supported' : null);
  for await (const { text, cites } of guard.streamSentences(prompt, { signal: turn.signal, verdict })) {
    const times = (timesWritten.get(text) ?? 0) + 1;
    timesWritten.set(text, times);
    if (times > MAX_REPEATS) return;
    if (shown.size >= MAX_SENTENCES) return yield { type: 'cut' };
    if (shown.has(text)) continue;
    // Small models often answer well and cite nothing. Once one has cited, what it leaves uncited is its own remark.
    hasCited ||= cites.length > 0;
    const cited = cites.flatMap((n) => evidence[n - 1] ?? []);
    const supported = await firstSupporting(
      models,
      text,
      hasCited ? [cited] : ranked.slice(0, PASSAGES_TRIED).map((one) => [one]),
    );
    if (supported) {
      shown.add(text);
      yield supported;
    } else if (NOT_COVERED.test(text) || SAYS_PASSAGES_ARE_SILENT.test(text)) {
      hasDeclined = true;
      yield { type: 'declined' };
    } else if (times === 1) yield { type: 'withheld', text, cited };
  }
}
