import { byScore } from '@/lib/core/collections';
import { chancesOf, type Features, featuresOf } from '@/lib/fitted/linear-model';
import type { LocalModels } from '@/lib/models/tasks';
import type { Name } from '@/lib/text/names/read-names';
import { namesOnlyOtherVersions } from '@/lib/text/names/siblings';
import { shareHeld, termSpans } from '@/lib/text/terms';
import ANSWERS from './answer-weights.json';
import { type Candidate, candidatesIn, inContext, scoreCandidates } from './candidates';
import { type Evidence, isApproved } from '@/lib/writing/evidence';
import { hasVersion, mentions } from './unknown-names';

export interface Asked {
  topic: string;
  names: Name[];
}

/** A sentence with the words that the reader takes for the answer, and all that is known of whether they are. */
export type ScoredCandidate = Candidate & { span: string; fit: number; features: Features };

const PASSAGES_SEARCHED = 16;
const RERANKED = 24;
const READ = 6;

/** A sentence is given as the answer at this fitted chance, so that over four in five answers are right. */
export const SURE_CHANCE = 0.6;
/** If the reranker finds nothing nearer than this, the archive does not speak of the subject. */
export const LEAST_FIT = -8;
/** With no local model, the share of the question's words that a sentence must hold to answer it, and to be near. */
export const SURE_BY_WORDS = 0.75;
export const NEAR_BY_WORDS = 0.25;

/** The likeliest by words, less those on another version of what is asked about. */
export function likelyCandidates({ topic, names }: Asked, evidence: Evidence[]): Candidate[] {
  const searched = [
    ...evidence.filter(isApproved),
    ...evidence.filter((one) => !isApproved(one)).slice(0, PASSAGES_SEARCHED),
  ];
  const isOnSibling = (one: Candidate): boolean =>
    names
      .filter(hasVersion)
      .some(
        (name) =>
          !mentions(one.evidence, name) ||
          namesOnlyOtherVersions(one.text, name) ||
          namesOnlyOtherVersions(inContext(one), name),
      );
  return candidatesIn(topic, searched)
    .slice(0, 2 * RERANKED)
    .filter((one) => !isOnSibling(one))
    .slice(0, RERANKED);
}

/** The reranker picks a few sentences, and the reader looks for the answer in each. */
export async function readCandidates(
  models: LocalModels,
  { topic, names }: Asked,
  candidates: Candidate[],
  most = READ,
): Promise<ScoredCandidate[] | 'off' | 'unread'> {
  const fits = await scoreCandidates(models, 'reranking', topic, candidates);
  if (fits.status !== 'scored') return fits.status === 'off' ? 'off' : 'unread';
  const reranked = candidates
    .map((candidate, place) => ({ candidate, score: fits.outputs[place] ?? 0 }))
    .sort(byScore)
    .slice(0, most);
  // The reader was taught on questions that end as one.
  const question = topic.replace(/[\s.?]*$/, '?');
  const readings = await scoreCandidates(
    models,
    'reading',
    question,
    reranked.map(({ candidate }) => candidate),
  );
  if (readings.status !== 'scored') return readings.status === 'off' ? 'off' : 'unread';
  // A question's first words say what kind of thing is wanted.
  const opening = topic.slice(0, termSpans(topic)[1]?.end);
  const asked = names.reduceRight((text, { start, end }) => text.slice(0, start) + text.slice(end), topic);
  return reranked.map(({ candidate, score: fit }, place) => {
    const { span = '', margin = 0 } = readings.outputs[place] ?? {};
    // A span that lies in the headline answers for the headline, and not for this sentence.
    const isOwn = candidate.text.includes(span);
    const agreeing = readings.outputs.filter((other) => other.margin > 0 && shareHeld(span, other.span) > 0.5);
    const features = {
      fit: fit / 5,
      behindBestFit: ((reranked[0]?.score ?? 0) - fit) / 5,
      margin: margin / 5,
      ownMargin: isOwn ? Math.max(0, margin) / 5 : 0,
      isOwn: Number(isOwn),
      wordsHeld: candidate.score,
      askedHeld: shareHeld(asked, candidate.text),
      openingHeld: shareHeld(opening, candidate.text),
      namesHeld: names.length > 0 ? shareHeld(names.map(({ name }) => name).join(' '), inContext(candidate)) : 1,
      spanRepeatsQuestion: shareHeld(span, topic),
      spanHasFigure: Number(/\d/.test(span)),
      agreeing: agreeing.length / most,
    };
    return { ...candidate, span, fit, features: featuresOf(features) };
  });
}

/** A report that has none of the question's names answers for somebody else. */
export const mayAnswer = ({ names }: Asked, { evidence }: Candidate): boolean =>
  !evidence.isFromOtherView && (names.length === 0 || names.some((name) => mentions(evidence, name)));

/** The sentences that were read, each with the chance that it answers as its score, best first. */
export async function withChances(
  models: LocalModels,
  asked: Asked,
  candidates: Candidate[],
  most?: number,
): Promise<ScoredCandidate[] | 'off' | 'unread'> {
  const read = await readCandidates(models, asked, candidates, most);
  if (!Array.isArray(read)) return read;
  return read
    .map((one) => ({ ...one, score: mayAnswer(asked, one) ? (chancesOf(ANSWERS, one.features)[0] ?? 0) : 0 }))
    .sort(byScore);
}
