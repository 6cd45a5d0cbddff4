import { escapeUTF8 } from 'entities/escape';
import { uniq } from 'es-toolkit';
import type { Method } from '@/lib/grounding/check-sentence';
import { plural } from '@/lib/text/strings';
import { escapeMarkdown } from '@/lib/text/write-markdown';
import { blocksOf, citationsOf } from '@/lib/writing/document';
import { asHtml, asMarkdown, asPlainText, dayOf as day, sourcesAsHtml, sourcesAsMarkdown } from '@/lib/writing/render';
import type { Answer, Fallback } from './answer';
import { describeFilter } from './describe-filter';

export const NOT_COVERED = 'The archive does not cover this.';

export const NOT_SURE = 'No article here was found to state the answer.';

export const SHARE_USED = 'You have been shown as much of these articles as a visitor may. Sign in to read more.';

const FALLBACKS: Record<Fallback, string> = {
  visitor: 'Sign in for answers written by the model. These are quotes.',
  budget: "Today's budget for the model is spent, so these are quotes.",
  disk_full: 'No model is called while the disk is full, so these are quotes.',
  foreign: 'This article is not in English, and the check cannot hold an English summary to it. So these are quotes.',
  model_failed: 'The model did not answer, so these are quotes.',
  all_withheld: 'Nothing that the model wrote passed the check, so these are quotes.',
};

function periodWords({ from, to }: { from?: string; to?: string }): string {
  if (!to) return `since ${day(from ?? '')}`;
  if (!from) return `before ${day(to)}`;
  return day(from) === day(to, -1) ? `on ${day(from)}` : `from ${day(from)} to ${day(to, -1)}`;
}

/** How the question was read, such as "timeline · Larkspur · since 12 Jan 2026". */
export function readingOf({ about, context: { kind, period } }: Answer): string {
  return [kind, ...about.map(({ name }) => name), ...(period ? [periodWords(period)] : [])].join(' · ');
}

export const METHODS: Record<Method, string> = { meaning: 'for meaning', words: 'by words only, the weaker check' };

/** Who wrote an answer, and which check it had. */
export function labelOf({ mode, sentences, context: { checkedBy, approved } }: Answer): string {
  if (mode === 'written' && checkedBy) return `Written by a model; each statement checked ${METHODS[checkedBy]}`;
  if (approved === sentences.length) return 'Values that a person approved';
  return approved ? 'Values that a person approved, and quotes' : 'Quoted word for word';
}

/** What a reader should know before forwarding this answer. */
export function noticesOf(answer: Answer): string[] {
  const { period, widened, fallback, cutShort, span, narrowedTo, unread, byWords, modelsLookedAt, filter, erased } =
    answer.context;
  const citations = citationsOf(answer.sentences);
  const publishers = uniq(citations.map(({ publisher }) => publisher));
  return [
    erased && `${plural(erased, 'sentence is', 'sentences are')} gone from this answer, because a source was erased.`,
    modelsLookedAt && `Looked at ${plural(modelsLookedAt, 'model')} with approved values.`,
    filter && describeFilter(filter, answer.about),
    narrowedTo &&
      answer.status === 'not_covered' &&
      `Only the chosen ${narrowedTo} ${narrowedTo.endsWith('s') ? 'were' : 'was'} searched.`,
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
      `${plural(answer.withheld, 'statement')} could not be confirmed, and ${answer.withheld === 1 ? 'is' : 'are'} left out.`,
    publishers.length === 1 && `This rests on one publisher alone: ${publishers[0]}.`,
    citations.some(({ flagged }) => flagged) && 'It cites text that was flagged as a possible attempt to manipulate.',
    citations.some(({ community }) => community) && 'It cites a community post, which anyone can write.',
  ].filter((notice) => typeof notice === 'string');
}

export const notFoundLine = ({ notFound }: Answer): string =>
  notFound.length > 0 ? `Not found in the archive: ${notFound.join('; ')}.` : '';

export function answerForApi(answer: Answer) {
  const { id, status, mode, withheld, sentences, nearest, saved, expiresAt } = answer;
  const betweenQuotes = answer.context.kind === 'fact' ? ' ' : '\n';
  const body = asPlainText(sentences, sentences.some(({ place }) => place) ? '\n\n' : betweenQuotes);
  const text = status === 'answered' ? [body, notFoundLine(answer)].filter(Boolean).join('\n\n') : NOT_COVERED;
  return {
    id,
    status,
    mode,
    checkedBy: answer.context.checkedBy ?? null,
    answer: text,
    blocks: blocksOf(sentences),
    notFound: answer.notFound,
    plan: { kind: answer.context.kind, entities: answer.about, period: answer.context.period },
    withheld,
    citations: citationsOf(answer.sentences),
    notices: noticesOf(answer),
    nearest,
    didYouMean: answer.didYouMean ?? null,
    saved,
    expiresAt,
  };
}

/** What stands above and below an answer wherever it is copied to. */
function framingOf(answer: Answer): { follows: string; below: string } {
  return {
    follows: answer.follows ? `Following “${answer.follows.question}”:` : '',
    below: [`${labelOf(answer)}.`, ...noticesOf(answer)].join(' '),
  };
}

/** `site` is this desk's address, for sources that have none on the web. */
export function answerAsMarkdown(answer: Answer, site = ''): string {
  const { follows, below } = framingOf(answer);
  return [
    escapeMarkdown(follows),
    `**${escapeMarkdown(answer.question)}**`,
    asMarkdown(answer.sentences) || NOT_COVERED,
    escapeMarkdown(notFoundLine(answer)),
    sourcesAsMarkdown(citationsOf(answer.sentences), site),
    `_${escapeMarkdown(below)}_`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function answerAsHtml(answer: Answer, site: string): string {
  const { follows, below } = framingOf(answer);
  const paragraph = (text: string, tag = 'span'): string => text && `<p><${tag}>${escapeUTF8(text)}</${tag}></p>`;
  return [
    paragraph(follows),
    paragraph(answer.question, 'strong'),
    asHtml(answer.sentences),
    paragraph(notFoundLine(answer)),
    sourcesAsHtml(citationsOf(answer.sentences), site),
    paragraph(below, 'em'),
  ].join('');
}
