// A report's section, by fitted weights. It places a story on the page, and never changes its score.
import { round, uniqBy } from 'es-toolkit';
import { byScore } from '@/lib/core/collections';
import { chancesOf, likeliestLabel, type LinearModel } from '@/lib/fitted/linear-model';
import { termSpans } from '@/lib/text/terms';
import { type Classifiable, isPaper, sectionFeatures } from './section-features';
import type { NewsSection, SectionChances } from './sections';
import { openingOf } from './story-features';

export type Form = 'report' | 'paper' | 'roundup';

export interface Classes {
  /** The likeliest, however unsure. It helps to join stories, and is never shown. */
  section: NewsSection;
  sectionChances: SectionChances;
  form: Form;
}

const WORDS_GIVEN = 3;

/** The model's labels are the sections and `roundup`. */
export function classesBy(model: LinearModel, report: Classifiable): Classes {
  if (isPaper(report.url)) return { section: 'research', sectionChances: { research: 1 }, form: 'paper' };
  const features = sectionFeatures(report);
  const likeliest = likeliestLabel(model, features);
  if (likeliest === 'roundup') return { section: 'other', sectionChances: { other: 1 }, form: 'roundup' };
  const chances = chancesOf(model, features)
    .map((chance, place) => [model.labels[place], round(chance, 2)] as const)
    .filter(([label, chance]) => label !== 'roundup' && chance > 0);
  return { section: likeliest as NewsSection, sectionChances: Object.fromEntries(chances), form: 'report' };
}

/** The report's words that count most for a section, for a reader to check. */
export function tellingWords(
  { labels, weights }: LinearModel,
  { title, text }: Classifiable,
  section: NewsSection,
): string[] {
  const weightOf = (name: string): number =>
    (Object.hasOwn(weights, name) && weights[name]?.[labels.indexOf(section)]) || 0;
  const words = openingOf(title, text).flatMap((part, place) =>
    termSpans(part).map(({ term, start, end }) => ({
      word: part.slice(start, end).toLowerCase(),
      score: weightOf(term) + (place === 0 ? weightOf(`title ${term}`) : 0),
    })),
  );
  return uniqBy(words.filter(({ score }) => score > 0).sort(byScore), ({ word }) => word)
    .slice(0, WORDS_GIVEN)
    .map(({ word }) => word);
}
