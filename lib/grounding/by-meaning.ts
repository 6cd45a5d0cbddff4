import { isBroadsheetError } from '@/lib/core/errors';
import type { LocalModels, Tasks, Urgency } from '@/lib/models/tasks';
import { claimText, type Comparison, premiseText, widened } from './comparison';
import { plainTerms, shareHeld } from './parse-sentence';
import { rivalClaims } from './rival-claims';

export interface Checker {
  models: Pick<LocalModels, 'run' | 'state'>;
  urgency: Urgency;
}

type EntailmentTask = 'entailment' | 'large-entailment';

export type EntailmentFinding = 'entailed' | 'opposed' | 'neither';

/** One threshold for every kind of text. */
export const LEAST_ENTAILMENT = 0.9;
const LEAST_CONTRADICTION = 0.95;
/** The model calls any two unrelated sentences a contradiction, so the evidence must also have this much of the claim's words. */
const SAME_MATTER = 0.6;

/** A rival that only ties with the claim says the same thing in another order. */
const CLEARLY_LIKELIER = 2;

const odds = (chance: number): number => chance / (1 - chance);

function isAboutTheSameThing({ claim, picked: [{ reading }] }: Comparison): boolean {
  const hasNames = claim.names.every(({ key, start }) => start === 0 || reading.names.some((name) => name.key === key));
  return hasNames && shareHeld(plainTerms(claim), [reading]) >= SAME_MATTER;
}

async function judgeWith(
  task: EntailmentTask,
  { models, urgency }: Checker,
  comparison: Comparison,
): Promise<EntailmentFinding | null> {
  const premise = premiseText(task === 'large-entailment' ? widened(comparison) : comparison);
  const read = (claim: string): Promise<Tasks['entailment']['output'] | null> =>
    models.run(task, [premise, claim], urgency);
  const own = await read(claimText(comparison));
  if (!own) return null;
  if (own.entails < LEAST_ENTAILMENT)
    return own.contradicts >= LEAST_CONTRADICTION && isAboutTheSameThing(comparison) ? 'opposed' : 'neither';
  for (const rival of rivalClaims(comparison)) {
    const other = await read(rival);
    if (!other || odds(other.entails) > CLEARLY_LIKELIER * odds(own.entails)) return 'neither';
  }
  return 'entailed';
}

/** By the large model, or by the smaller one while that is off or away. Null if both are. */
async function byBestModel<T>(work: (task: EntailmentTask) => Promise<T | null>): Promise<T | null> {
  const result = await work('large-entailment').catch((error: unknown) => {
    if (isBroadsheetError(error, 'local_model_failed')) return null;
    throw error;
  });
  return result ?? work('entailment');
}

export const judgeByMeaning = (checker: Checker, comparison: Comparison): Promise<EntailmentFinding | null> =>
  byBestModel((task) => judgeWith(task, checker, comparison));

/** From 0 to 1, and 0 with no model. */
export async function entailmentOf({ models, urgency }: Checker, premise: string, claim: string): Promise<number> {
  return (await byBestModel((task) => models.run(task, [premise, claim], urgency)))?.entails ?? 0;
}
