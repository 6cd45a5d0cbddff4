import { uniq } from 'es-toolkit';
import { chancesOf } from '@/lib/fitted/linear-model';
import { termsOf } from '@/lib/text/terms';
import type { Kind } from './kinds';
import { wordingFeatures } from './wording';
import WORDING from './wording-weights.json';

/** A `roundup` asks for the news, and has no subject. */
export type QuestionForm = Kind | 'roundup';

/** Several lines still hold a fact, where a fact's one line loses a list. So a fact must be clearly the likeliest. */
const LEAST_CHANCE_OF_FACT = 0.7;

export function formOf(question: string): QuestionForm {
  const chances = chancesOf(WORDING, wordingFeatures(question));
  const forms = WORDING.labels.map((label, place) => ({ form: label as QuestionForm, chance: chances[place] ?? 0 }));
  const likely = forms.filter(({ form, chance }) => form !== 'fact' || chance >= LEAST_CHANCE_OF_FACT);
  return likely.reduce((best, other) => (other.chance > best.chance ? other : best)).form;
}

const ROUNDUP = WORDING.labels.indexOf('roundup');
const weights: Record<string, number[]> = WORDING.weights;

/** A roundup has no subject, so the words that speak for one ("news", "going on") only ask. */
const ASKING_TERMS = new Set(
  Object.keys(weights)
    .filter((feature) => /^\p{L}+$/u.test(feature) && (weights[feature]?.[ROUNDUP] ?? 0) > 0)
    .flatMap((word) => termsOf(word)),
);

/** The terms that say what a question is about. */
export const subjectOf = (topic: string): string[] => uniq(termsOf(topic)).filter((term) => !ASKING_TERMS.has(term));
