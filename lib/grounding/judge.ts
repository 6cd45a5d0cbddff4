import { termsOf } from '@/lib/text/terms';
import type { Checker } from './check-sentence';
import { inOrder, type Line, type Sources } from './evidence';
import { misplacesFigure } from './exact-tests';
import { holds, type Reading, shareHeld } from './reading';
import { changesNegation, statesPlanAsFact } from './stance';

export type Doubt = 'negation' | 'hedge' | 'contradiction' | 'misplaced_number' | 'unsupported';

export interface Case {
  text: string;
  claim: Reading;
  /** The fullest first. */
  picked: Line[];
  sources: Sources;
}

/** The picked lines, after each source's first sentence, which says who "the company" is. */
function premiseOf({ text, picked, sources }: Case): string {
  const cited = new Set(picked.map(({ source }) => source));
  const openings = sources.lines.filter(({ source, place }) => place === 1 && cited.has(source));
  const lines = inOrder([...new Set([...picked, ...openings])]).map((line) =>
    /[\p{L}\p{N}]$/u.test(line.text) ? `${line.text}.` : line.text,
  );
  const terms = termsOf(text);
  const credited = [...cited]
    .map((source) => sources.given[source]?.publisher ?? '')
    .find((name) => name && termsOf(name).every((term) => terms.includes(term)));
  return [credited && `${credited} reports:`, ...lines].filter(Boolean).join(' ');
}

/** How much of the claim the picked lines hold, and which of its words the sources lack altogether. */
function overlapOf({ claim, picked, sources }: Case): { share: number; isNew: boolean[]; misplaced: boolean } {
  const whole = sources.lines.map(({ reading }) => reading);
  return {
    share: shareHeld(
      claim.tokens,
      picked.map(({ reading }) => reading),
    ),
    isNew: claim.tokens.map((token) => !whole.some((reading) => holds(reading, token))),
    misplaced: misplacesFigure(claim, whole),
  };
}

// Chosen on half of the FaithBench sentences of docs/quality.md. The model misses what a sentence adds, and words miss
// what it turns round, so a sentence must pass the model alone, and then the two weighed together.
const LEAST_ENTAILMENT = 0.1;
const WEIGHTS = { logOdds: 0.5, share: 8, newWord: -1, misplaced: -6 };
/** The model is often certain and wrong, so certainty earns no more than this. */
const MOST_LOG_ODDS = 1;
const LEAST_SCORE = 0.8;

/** Null if the entailment model is off or away. */
export async function doubtByMeaning(
  { models, urgency }: Checker,
  given: Case,
): Promise<{ doubt: Doubt | null } | null> {
  const read = await models.run('entailment', [premiseOf(given), given.text], urgency);
  if (!read) return null;
  if (read.entails < LEAST_ENTAILMENT) return { doubt: read.contradicts > 0.5 ? 'contradiction' : 'unsupported' };
  const { share, isNew, misplaced } = overlapOf(given);
  const score =
    WEIGHTS.logOdds * Math.min(MOST_LOG_ODDS, Math.log(read.entails / (1 - read.entails))) +
    WEIGHTS.share * share +
    WEIGHTS.newWord * isNew.filter(Boolean).length +
    WEIGHTS.misplaced * Number(misplaced);
  return { doubt: score >= LEAST_SCORE ? null : misplaced ? 'misplaced_number' : 'unsupported' };
}

/** Chosen with the weights above. */
const LEAST_SHARE = 0.7;
/** This many new words in a row are a claim of their own. */
const NEW_RUN = 3;

export function doubtByWords(given: Case): Doubt | null {
  const { claim, picked } = given;
  const { share, isNew, misplaced } = overlapOf(given);
  const best = (picked[0] as Line).reading;
  if (misplaced) return 'misplaced_number';
  if (share < LEAST_SHARE || isNew.map(Number).join('').includes('1'.repeat(NEW_RUN))) return 'unsupported';
  return changesNegation(claim, best) ? 'negation' : statesPlanAsFact(claim, best) ? 'hedge' : null;
}
