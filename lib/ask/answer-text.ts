import { uniq, uniqBy } from 'es-toolkit';
import type { Method } from '@/lib/grounding/check-sentence';
import { escapeMarkdown, markdownLink } from '@/lib/text/write-markdown';
import { plural } from '@/lib/text/strings';
import type { Answer, AnswerContext, Citation, Fallback } from './answer';
import { describeFilter } from './describe-filter';

export const NOT_COVERED = 'The archive does not cover this.';

export const NOT_SURE = 'No article here was found to state the answer.';

export const SHARE_USED = 'You have been shown as much of these articles as a visitor may. Sign in to read more.';

const FALLBACKS: Record<Fallback, string> = {
  visitor: 'Sign in for answers written by the model. These are quotes.',
  budget: "Today's budget for the model is spent, so these are quotes.",
  disk_full: 'No model is called while the disk is full, so these are quotes.',
  model_failed: 'The model did not answer, so these are quotes.',
  all_withheld: 'Nothing that the model wrote passed the check, so these are quotes.',
};

const day = (iso: string, shift = 0): string =>
  new Date(Date.parse(iso) + shift).toLocaleDateString('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

function periodWords({ from, to }: { from?: string; to?: string }): string {
  if (!to) return `since ${day(from ?? '')}`;
  if (!from) return `before ${day(to)}`;
  return day(from) === day(to, -1) ? `on ${day(from)}` : `from ${day(from)} to ${day(to, -1)}`;
}

/** How the question was read, such as "timeline · Larkspur · since 12 Jan 2026". */
export function readingOf({ about, context: { kind, period } }: Answer): string {
  return [kind, ...about.map(({ name }) => name), ...(period ? [periodWords(period)] : [])].join(' · ');
}

/** A list of things or events has a line for each. */
export const separatorOf = ({ kind }: Pick<AnswerContext, 'kind'>): string => (kind === 'fact' ? ' ' : '\n');

export const METHODS: Record<Method, string> = { meaning: 'for meaning', words: 'by words only, the weaker check' };

/** Who wrote an answer, and which check it had. */
export function labelOf({ mode, sentences, context: { checkedBy, approved } }: Answer): string {
  if (mode === 'written' && checkedBy) return `Written by a model; each sentence checked ${METHODS[checkedBy]}`;
  if (approved === sentences.length) return 'Values that a person approved';
  return approved ? 'Values that a person approved, and quotes' : 'Quoted word for word';
}

export function citationsOf({ sentences }: Pick<Answer, 'sentences'>): Citation[] {
  return uniqBy(
    sentences.flatMap(({ citations }) => citations),
    ({ n }) => n,
  );
}

/** Such as "[1][3]". */
export const citationMarks = (citations: Citation[]): string => citations.map(({ n }) => `[${n}]`).join('');

export function sentenceText({ text, citations }: { text: string; citations: Citation[] }): string {
  return `${text} ${citationMarks(citations)}`;
}

/** What a reader should know before forwarding this answer. */
export function noticesOf(answer: Answer): string[] {
  const { period, widened, fallback, cutShort, span, narrowedTo, unread, byWords, modelsLookedAt, filter, erased } =
    answer.context;
  const citations = citationsOf(answer);
  const publishers = uniq(citations.map(({ publisher }) => publisher));
  return [
    erased && `${plural(erased, 'sentence is', 'sentences are')} gone from this answer, because a source was erased.`,
    modelsLookedAt && `Looked at ${plural(modelsLookedAt, 'model')} with approved values.`,
    filter && describeFilter(filter, answer.about.find(({ id }) => id === filter.lab)?.name),
    narrowedTo &&
      answer.status === 'not_covered' &&
      `Only the chosen ${narrowedTo} ${narrowedTo === 'story' ? 'was' : 'were'} searched.`,
    period &&
      !modelsLookedAt &&
      (widened
        ? `Nothing on this was published ${periodWords(period)}, so all dates were searched.`
        : answer.status === 'answered'
          ? `Drawn from articles published ${periodWords(period)}.`
          : `Only articles published ${periodWords(period)} were searched.`),
    span && `The archive runs from ${day(span.from)} to ${day(span.to)}.`,
    fallback && FALLBACKS[fallback],
    unread && 'The local model that looks for the answer is not ready, so these quotes may only be near it.',
    byWords && "The local models are off, so these quotes were chosen only because they have the question's words.",
    answer.context.shareUsed && SHARE_USED,
    !answer.saved && 'The disk is full, so this answer was not saved.',
    cutShort && 'The model stopped early, so this answer may be incomplete.',
    answer.withheld > 0 &&
      `${plural(answer.withheld, 'sentence was', 'sentences were')} withheld, for want of support in the passages cited.`,
    publishers.length === 1 && `This rests on one publisher alone: ${publishers[0]}.`,
    citations.some(({ flagged }) => flagged) && 'It cites text that was flagged as a possible attempt to manipulate.',
    citations.some(({ community }) => community) && 'It cites a community post, which anyone can write.',
  ].filter((notice) => typeof notice === 'string');
}

export function answerForApi(answer: Answer) {
  const { id, status, mode, withheld, sentences, nearest, saved, expiresAt } = answer;
  const text = status === 'answered' ? sentences.map(sentenceText).join(separatorOf(answer.context)) : NOT_COVERED;
  return {
    id,
    status,
    mode,
    checkedBy: answer.context.checkedBy ?? null,
    answer: text,
    plan: { kind: answer.context.kind, entities: answer.about, period: answer.context.period },
    withheld,
    citations: citationsOf(answer),
    notices: noticesOf(answer),
    nearest,
    didYouMean: answer.didYouMean ?? null,
    saved,
    expiresAt,
  };
}

export function sourcesAsMarkdown(citations: readonly Citation[]): string {
  const items = citations.map(({ n, title, url, publisher, publishedAt, quote, page }) => {
    const credit = `${markdownLink(title, url)}, ${escapeMarkdown(publisher)}, ${day(publishedAt)}${page ? `, page ${page}` : ''}`;
    return `${n}. ${credit}\n${' '.repeat(`${n}. `.length)}> ${escapeMarkdown(quote)}`;
  });
  return items.join('\n');
}

export function answerAsMarkdown(answer: Answer): string {
  const body = answer.sentences
    .map(({ text, citations }) => sentenceText({ text: escapeMarkdown(text), citations }))
    .join(answer.mode === 'quoted' ? '\n\n' : ' ');
  return [
    answer.follows && `Following “${escapeMarkdown(answer.follows.question)}”:`,
    `**${escapeMarkdown(answer.question)}**`,
    body || NOT_COVERED,
    sourcesAsMarkdown(citationsOf(answer)),
    `_${escapeMarkdown([`${labelOf(answer)}.`, ...noticesOf(answer)].join(' '))}_`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
