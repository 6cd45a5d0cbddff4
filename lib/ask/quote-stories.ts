// Answers of several lines. Each line is a headline, and only those that are sure to belong are given as the answer.
import { uniqBy } from 'es-toolkit';
import type { LocalModels } from '@/lib/models/tasks';
import { termsOf } from '@/lib/text/terms';
import { asQuote, type Candidate, candidatesIn, type Quotes, scoreCandidates } from './candidates';
import { byDevelopment, detailOf, type Development, linesOf } from './developments';
import type { Found } from './gather';
import type { Kind } from './kinds';
import type { Plan } from './plan';
import { LEAST_FIT, NEAR_BY_WORDS, SURE_BY_WORDS, SURE_CHANCE, withChances } from './read-candidates';
import { holdsName, mentions } from './unknown-names';

type LongKind = Exclude<Kind, 'fact'>;
type Belonging = 'sure' | 'unsure' | 'no';

interface Judged {
  belongings: Belonging[];
  /** Whether any of them is near the question at all. */
  isAnyNear: boolean;
  status: 'scored' | 'off' | 'unread';
}

const ARTICLES_WEIGHED = 30;
/** An article is weighed if it scores this share of the best. */
const LEAST_SHARE = 0.5;
const MOST_NEAREST = 10;
/** Below this chance, a line is taken not to answer. */
const UNSURE_CHANCE = 0.1;
/** The reranker was taught to score above 0 a passage that bears on its query. */
const SURE_FIT = 0;
/** A report on a name is left out of its timeline if the reranker puts it this far behind the best. */
const FAR_BEHIND = 7;

const CHARACTERS: Record<LongKind, number> = { latest: 800, timeline: 2000, compare: 1200, list: 2000, overview: 2000 };

/** Each development's sentence that holds the most of the question. */
const bestSentences = (topic: string, developments: Development[]): Candidate[] =>
  developments.map(([headline]) => candidatesIn(topic, [headline.evidence])[0] ?? { ...headline, score: 0 });

async function fitsOf(models: LocalModels, topic: string, sentences: Candidate[]) {
  const fits = await scoreCandidates(models, 'reranking', topic, sentences);
  if (fits.status === 'scored') return { ...fits, isAnyNear: fits.outputs.some((fit) => fit >= LEAST_FIT) };
  const status = fits.status === 'off' ? ('off' as const) : ('unread' as const);
  return { status, outputs: [], isAnyNear: sentences.some(({ score }) => score >= NEAR_BY_WORDS) };
}

function belongingBy(score: number, sure: number, unsure: number): Belonging {
  if (score >= sure) return 'sure';
  return score >= unsure ? 'unsure' : 'no';
}

/** A line of a list must answer the question by itself, as a fact's sentence does. */
async function judgeList(models: LocalModels, plan: Plan, developments: Development[]): Promise<Judged> {
  const sentences = bestSentences(plan.topic, developments.slice(0, MOST_NEAREST));
  const read = await withChances(models, plan, sentences, MOST_NEAREST);
  if (!Array.isArray(read))
    return {
      belongings: sentences.map(({ score }) => belongingBy(score, SURE_BY_WORDS, NEAR_BY_WORDS)),
      isAnyNear: sentences.some(({ score }) => score >= NEAR_BY_WORDS),
      status: read,
    };
  const chanceOf = ({ evidence }: Candidate): number => read.find((one) => one.evidence === evidence)?.score ?? 0;
  return {
    belongings: sentences.map((sentence) => belongingBy(chanceOf(sentence), SURE_CHANCE, UNSURE_CHANCE)),
    isAnyNear: read.some(({ fit }) => fit >= LEAST_FIT),
    status: 'scored',
  };
}

/** A report belongs to a subject if its headline has every word of it, or if the reranker is sure. */
async function judgeSubject(models: LocalModels, plan: Plan, developments: Development[]): Promise<Judged> {
  const { status, outputs, isAnyNear } = await fitsOf(models, plan.topic, bestSentences(plan.topic, developments));
  const belongings = developments.map(([{ text }], place) => {
    const isHeadlined = plan.subject.length > 0 && plan.subject.every((term) => termsOf(text).includes(term));
    return isHeadlined ? 'sure' : belongingBy(outputs[place] ?? LEAST_FIT, SURE_FIT, LEAST_FIT);
  });
  return { belongings, status, isAnyNear: isAnyNear || belongings.includes('sure') };
}

/** These lines claim only to be reports on the names. */
async function judgeNames(models: LocalModels, plan: Plan, developments: Development[]): Promise<Judged> {
  const { topic, names, kind } = plan;
  const { status, outputs, isAnyNear } = await fitsOf(models, topic, bestSentences(topic, developments));
  const namesHeld = developments.map(([{ evidence }]) => names.filter((name) => mentions(evidence, name)).length);
  const belongings = developments.map(([{ text }], place): Belonging => {
    if (kind === 'compare') return names.some((name) => holdsName(text, name)) ? 'sure' : 'no';
    const isFarBehind = (outputs[place] ?? 0) < Math.max(...outputs) - FAR_BEHIND;
    const hasNames = (namesHeld[place] ?? 0) >= Math.max(1, namesHeld[0] ?? 0);
    return isAnyNear && hasNames && !isFarBehind ? 'sure' : 'no';
  });
  return { belongings, status, isAnyNear };
}

function judge(models: LocalModels, plan: Plan, developments: Development[]): Promise<Judged> {
  if (plan.kind === 'list') return judgeList(models, plan, developments);
  const isOnNames = plan.kind !== 'overview' && plan.names.length > 0;
  return isOnNames ? judgeNames(models, plan, developments) : judgeSubject(models, plan, developments);
}

function nearestOf(topic: string, developments: Development[]): Quotes['nearest'] {
  return developments.slice(0, MOST_NEAREST).map((one) => asQuote(detailOf(topic, one) ?? one[0]));
}

/** For reports that belong whatever they say: the top stories, or the latest on a subject. */
export function quoteAll({ topic, kind }: Plan, reports: Found[]): Quotes {
  const developments = byDevelopment(reports);
  return {
    lines: linesOf(topic, developments, CHARACTERS[kind as LongKind]).map(({ line }) => line),
    nearest: nearestOf(topic, developments),
  };
}

function articlesToWeigh(found: Found[]): Found[] {
  const articles = uniqBy(
    found.toSorted((a, b) => b.relevance - a.relevance),
    ({ article }) => article.id,
  );
  const least = LEAST_SHARE * (articles[0]?.relevance ?? 0);
  return articles.filter(({ relevance }) => relevance >= least).slice(0, ARTICLES_WEIGHED);
}

/** The lines that belong, unless more are in doubt than are sure: such a list would pass for a whole one. */
export async function quoteStories(models: LocalModels, plan: Plan, found: Found[]): Promise<Quotes> {
  const developments = byDevelopment(articlesToWeigh(found));
  const { belongings, isAnyNear, status } = await judge(models, plan, developments);
  const sure = developments.filter((_, place) => belongings[place] === 'sure');
  const unsure = belongings.slice(0, MOST_NEAREST).filter((belonging) => belonging === 'unsure');
  const lines = linesOf(plan.topic, sure.length >= unsure.length ? sure : [], CHARACTERS[plan.kind as LongKind]);
  if (plan.kind === 'timeline') lines.sort((a, b) => a.date.getTime() - b.date.getTime());
  return {
    lines: lines.map(({ line }) => line),
    nearest: isAnyNear
      ? nearestOf(
          plan.topic,
          uniqBy([...sure, ...developments], (one) => one),
        )
      : [],
    chosenBy: status === 'scored' ? undefined : status,
  };
}
