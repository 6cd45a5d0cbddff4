import { unique, uniqueBy } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { nameKey } from '@/lib/entities/name-key';
import { bySubject } from '@/lib/headlines/classify';
import { reportsOfStories } from '@/lib/headlines/load-reports';
import { rankStories } from '@/lib/headlines/rank';
import { onlyNews } from '@/lib/headlines/shelves';
import { describeStories, firstReports, type Story } from '@/lib/headlines/stories';
import { openingsOf, tellStory, type Told } from '@/lib/headlines/tell-story';
import type { SearchContext } from '@/lib/search/embedder';
import { type FoundPassage, retrieve, withArticles } from '@/lib/search/retrieve';
import type { Scope } from '@/lib/search/scope';
import { withoutMarkdown } from '@/lib/text/markdown';
import { usageIn } from '@/lib/text/names';
import { oneLine, partOf, shorten } from '@/lib/text/strings';
import { termsOf } from '@/lib/text/terms';
import { asOutsider } from '@/lib/trust/sanitize-content';
import { candidatesIn } from '../entities/candidates';
import type { Supported } from './answer';
import { tellingTerms } from './everyday-words';
import { isCovered } from './is-covered';
import type { Gathered } from './kinds/answerer';
import { mentionsNames } from './mentions-names';
import type { Plan } from './plan';
import { questionNames } from './question-names';

export interface FoundStory {
  story: Story;

  /** About 1 for the best. */
  relevance: number;
  /** Reported by a publisher, as an event. */
  isNews: boolean;
}

const PASSAGES_CONSIDERED = 120;
const STORIES_CONSIDERED = 32;
const LONGEST_LINE = 420;
const SAYS_IT_ALL = 0.7;
const [MOST_CITED, FEW] = [5, 3];

/** Its headline and opening, as a passage. */
export function openingOfStory({ lead }: Story): FoundPassage {
  const text = partOf(lead.excerpt, 0, lead.excerpt.endsWith('…') ? -1 : undefined) || lead.title;
  return {
    id: lead.id,
    articleId: lead.id,
    revisionId: lead.revisionId,
    text,
    score: 1,
    matched: [],
    similarity: null,
    article: lead,
  };
}

/** The stories on a plan's subject, the most relevant first. A name counts most in a headline, and least deep in the text. */
export async function findStories(
  context: SearchContext,
  plan: Plan,
  scope: Scope,
): Promise<{ stories: FoundStory[]; nearest: FoundPassage[] }> {
  const { db, models } = context;
  const { subject } = plan;
  const { passages, stats } = await retrieve(context, { text: subject, terms: tellingTerms(subject) }, scope, 2);
  const found = await withArticles(context, passages.slice(0, PASSAGES_CONSIDERED));
  const names = questionNames(
    subject,
    usageIn(found.slice(0, 40).flatMap(({ text, article }) => [text, article.title])),
  );
  if (!mentionsNames(subject, names, found)) return { stories: [], nearest: found };

  const namedIn = (text: string): number =>
    names.length === 0 ? 0 : names.filter(({ term }) => termsOf(text).includes(term)).length / names.length;
  const prominence = ({ article, text }: FoundPassage): number =>
    Math.max(namedIn(article.title), 0.6 * namedIn(article.excerpt), 0.2 * Math.floor(namedIn(text)));
  const onSubject = found.filter((passage) => names.length === 0 || prominence(passage) > 0);
  const best = uniqueBy(onSubject, ({ article }) => article.storyId).slice(0, STORIES_CONSIDERED);
  const reports = await reportsOfStories(
    db,
    best.flatMap(({ article }) => article.storyId ?? []),
  );
  const ranked = rankStories(
    reports.filter(({ sourceId }) => !scope.sourceIds?.length || scope.sourceIds.includes(sourceId)),
    null,
  );
  const roundups = new Set(ranked.filter(({ lead }) => lead.form === 'roundup').map(({ id }) => id));
  const news = new Set(onlyNews(ranked).map(({ id }) => id));
  const described = await describeStories(db, ranked);
  const fits = await Promise.all(
    best.map(({ article }) =>
      models.run('reranking', [subject, `${article.title}. ${shorten(article.excerpt, 160)}`], 'person'),
    ),
  );

  const { section } = bySubject(plan.topic, '');
  const stories = best.flatMap((passage, place) => {
    const story = described.find(({ id }) => id === passage.article.storyId);
    const fit = fits[place] ?? null;
    const relevance =
      0.6 * passage.score +
      (fit === null ? 0.4 * passage.score : 0.4 / (1 + Math.exp(-(fit + 5) / 3))) +
      0.5 * prominence(passage) +
      (section !== 'other' && story?.section === section ? 0.25 : 0);
    // A roundup speaks of everything, and is no event.
    return story
      ? [{ story, relevance: relevance * (roundups.has(story.id) ? 0.7 : 1), isNews: news.has(story.id) }]
      : [];
  });
  const isOnTopic =
    names.length > 0 ||
    section !== 'other' ||
    isCovered({ topic: subject, names, passages: found, stats }, context.embedder.model);
  return { stories: isOnTopic ? stories.sort((a, b) => b.relevance - a.relevance) : [], nearest: found };
}

/** What counts besides relevance: how widely it was reported, and by whom. */
export const worthOf = ({ story, relevance, isNews }: FoundStory): number =>
  relevance + 0.15 * Math.log2(story.score) + (isNews ? 0.15 : 0);

/** Stories are split more often than they are wrongly joined, so one whose headline adds little is left out. */
export function oneEach<T extends { story: Story }>(found: readonly T[], subject = ''): T[] {
  const asked = new Set(termsOf(subject));
  const told: { terms: string[]; models: string[] }[] = [];
  return found.filter(({ story }) => {
    const terms = unique(termsOf(story.title)).filter((term) => !asked.has(term));
    const versioned = candidatesIn(story.title).filter(
      ({ name }) => /\d/.test(name) && !nameKey(subject).includes(nameKey(name).slice(0, 6)),
    );
    const models = versioned.slice(0, 1).map(({ name }) => nameKey(name));
    const repeats = told.some(
      (earlier) =>
        models.some((model) => earlier.models.includes(model)) ||
        terms.filter((term) => earlier.terms.includes(term)).length > terms.length / 2,
    );
    return !repeats && told.push({ terms, models });
  });
}

/** A sentence that says all that its headline does. Failing that, the headline, with the sentence if there is room. */
function wordsFor(story: Story, openings: Told[], room: number): Told[] {
  const [told] = tellStory(openings.slice(0, 1), 1);
  const headline = { text: (told?.article ?? story.lead).title, article: told?.article ?? story.lead };
  if (!told || told.text.length > room) return [headline];
  const [terms, held] = [unique(termsOf(headline.text)), termsOf(told.text)];
  if (terms.filter((term) => held.includes(term)).length >= SAYS_IT_ALL * terms.length) return [told];
  return headline.text.length + told.text.length <= room ? [headline, told] : [headline];
}

/** One line for each story, cited to each publisher that told it. `characters` is the room for them all. */
export async function storyLines(
  db: Db,
  stories: readonly Story[],
  { dated = false, characters = 2400 } = {},
): Promise<Supported[]> {
  const openings = await openingsOf(db, stories);
  return stories.map((story, place) => {
    // A timeline of few stories has room to tell each.
    const telling =
      dated && stories.length <= FEW
        ? tellStory((openings[place] ?? []).slice(0, 1), Math.floor(characters / stories.length / 300))
        : [];
    const words =
      telling.length > 1
        ? telling
        : wordsFor(story, openings[place] ?? [], Math.min(LONGEST_LINE, characters / stories.length));
    const { article } = words[0] as Told;
    const others = firstReports(story)
      .filter(({ id }) => id !== article.id)
      .map((other) => ({ article: other, text: other.title }));
    const day = article.rankedAt.toLocaleDateString('en-GB', { day: 'numeric', month: 'short', timeZone: 'UTC' });
    return {
      text: asOutsider(
        `${dated ? `${day}: ` : ''}${words.map(({ text }) => oneLine(withoutMarkdown(text))).join(words === telling ? ' ' : ' — ')}`,
      ),
      support: [...(words === telling ? words : words.slice(-1)), ...others.slice(0, MOST_CITED - 1)].map((one) => ({
        passage: { revisionId: one.article.revisionId, article: one.article },
        quote: one.text,
      })),
    };
  });
}

export function fromStories(
  db: Db,
  chosen: readonly Pick<FoundStory, 'story'>[],
  nearest: FoundPassage[],
  form?: Parameters<typeof storyLines>[2],
): Gathered {
  const stories = chosen.map(({ story }) => story);
  return {
    covered: stories.length > 0,
    passages: stories.length > 0 ? stories.map(openingOfStory) : nearest,
    quotes: () => storyLines(db, stories, form),
  };
}

/** Those nearly as relevant as the best. */
export const closeToBest = (stories: readonly FoundStory[], share: number): FoundStory[] =>
  stories.filter(({ relevance }) => relevance >= share * (stories[0]?.relevance ?? 0));

/** The same, the most worth telling first. */
export const worthTelling = (stories: readonly FoundStory[], share: number): FoundStory[] =>
  closeToBest(stories, share).sort((a, b) => worthOf(b) - worthOf(a));
