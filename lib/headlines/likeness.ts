// All that the fitted weights know of a report and a story. scripts/fit/stories.ts learns from this same code.
import { sum } from 'es-toolkit';
import { DAY } from '@/lib/core/time';
import type { Features } from '@/lib/fitted/linear-model';
import { isSetApart } from './sections';
import type { StoryFeatures } from './story-features';
import { type Report, termsIn } from './story-index';

/** What a term counts for when two reports share it. */
type TermWeight = (term: string) => number;

interface Terms {
  title: Set<string>;
  all: Set<string>;
  names: Set<string>;
  models: string[];
  /** The title's runs of four letters, which match where stems do not. */
  letters: Set<string>;
}

const termsByFeatures = new WeakMap<StoryFeatures, Terms>();

function termsOfReport({ features }: Report): Terms {
  const known = termsByFeatures.get(features);
  if (known) return known;
  const title = termsIn(features.title);
  const spaced = ` ${features.title} `;
  const terms = {
    title: new Set(title),
    all: new Set([...title, ...termsIn(features.lead)]),
    names: new Set(termsIn(features.names)),
    models: termsIn(features.models),
    letters: new Set(Array.from({ length: Math.max(0, spaced.length - 3) }, (_, at) => spaced.slice(at, at + 4))),
  };
  termsByFeatures.set(features, terms);
  return terms;
}

interface Vector {
  terms: Set<string>;
  weightOf: TermWeight;
  /** The sum of the weights, which are squared already. */
  total: number;
}

function vectorOf(terms: Set<string>, weightOf: TermWeight): Vector {
  let total = 0;
  for (const term of terms) total += weightOf(term);
  return { terms, weightOf, total };
}

function shared(one: Vector, other: Vector): number {
  let total = 0;
  for (const term of one.terms) if (other.terms.has(term)) total += one.weightOf(term);
  return total;
}

const cosine = (one: Vector, other: Vector): number => shared(one, other) / (Math.sqrt(one.total * other.total) || 1);
const shareIn = (part: Vector, whole: Vector): number => shared(part, whole) / (part.total || 1);

function lettersShared(one: Set<string>, other: Set<string>): number {
  let count = 0;
  for (const run of one) if (other.has(run)) count += 1;
  return count / (Math.sqrt(one.size * other.size) || 1);
}

export interface WeighedReport extends Pick<Terms, 'letters' | 'models'> {
  report: Report;
  title: Vector;
  all: Vector;
  names: Vector;
}

export function weigh(report: Report, weightOf: TermWeight): WeighedReport {
  const { title, all, names, letters, models } = termsOfReport(report);
  return {
    report,
    letters,
    models,
    title: vectorOf(title, weightOf),
    all: vectorOf(all, weightOf),
    names: vectorOf(names, weightOf),
  };
}

const isCommentary = ({ section }: Report): boolean => section !== undefined && isSetApart(section);
const isKin = (one: string, other: string): boolean => one.startsWith(other) || other.startsWith(one);

function pairFeatures(one: WeighedReport, other: WeighedReport): Record<string, number> {
  const sameModel = one.models.some((model) => other.models.some((its) => isKin(model, its)));
  const titlesHeld = [shareIn(one.title, other.all), shareIn(other.title, one.all)];
  const both = (test: (report: Report) => unknown): number => Number(Boolean(test(one.report) && test(other.report)));
  const either = (test: (report: Report) => unknown): number => Number(Boolean(test(one.report) || test(other.report)));
  const namesHeld = Math.max(shareIn(one.names, other.all), shareIn(other.names, one.all));
  const otherModel = !sameModel && one.models.length > 0 && other.models.length > 0;
  const otherNames = namesHeld === 0 && one.names.total > 0 && other.names.total > 0;
  const words = cosine(one.all, other.all);
  return {
    words,
    rootWords: Math.sqrt(words),
    weightShared: Math.log(1 + shared(one.all, other.all)),
    title: cosine(one.title, other.title),
    titleHeldMore: Math.max(...titlesHeld),
    titleHeldLess: Math.min(...titlesHeld),
    letters: lettersShared(one.letters, other.letters),
    names: cosine(one.names, other.names),
    namesHeld,
    otherModelAndNames: Number(otherModel && otherNames),
    sameModel: Number(sameModel),
    otherModel: Number(otherModel),
    closeInTime: Math.exp(-Math.abs(one.report.at - other.report.at) / DAY),
    samePublisher: Number(one.report.publisherId === other.report.publisherId),
    sameSection: Number(one.report.section === other.report.section),
    eitherCommentary: either(isCommentary),
    eitherPost: either(({ community }) => community),
    bothPosts: both(({ community }) => community),
    bothPapers: both(({ form }) => form === 'paper'),
  };
}

/** Each measure for the story's most alike report, and as a mean over its reports. */
export function likenessTo(report: WeighedReport, members: WeighedReport[]): Features {
  const pairs = members.map((member) => pairFeatures(report, member));
  const nearest = pairs.reduce((best, pair) =>
    (pair.words ?? 0) + (pair.title ?? 0) > (best.words ?? 0) + (best.title ?? 0) ? pair : best,
  );
  const features: Features = new Map([['size', Math.log(members.length)]]);
  for (const [name, value] of Object.entries(nearest)) {
    features.set(`nearest ${name}`, value);
    features.set(`mean ${name}`, sum(pairs.map((pair) => pair[name] ?? 0)) / pairs.length);
  }
  const { title } = report;
  const heldByAny = [...title.terms].filter((term) => members.some(({ all }) => all.terms.has(term)));
  return features.set('titleHeldByAny', sum(heldByAny.map(title.weightOf)) / (title.total || 1));
}

/** Its headline names another model than each of the story's does, and it shares no name with any of them. */
export const isOfAnotherModel = (likeness: Features): boolean => likeness.get('mean otherModelAndNames') === 1;
