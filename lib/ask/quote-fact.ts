import { uniqBy } from 'es-toolkit';
import type { LocalModels } from '@/lib/models/tasks';
import { amountsIn, isLikeAmount, isSameAmount } from '@/lib/text/amounts';
import type { Supported } from '@/lib/writing/cite';
import { asQuote, type Candidate, type Quotes } from './candidates';
import { type Evidence, isApproved } from '@/lib/writing/evidence';
import {
  type Asked,
  LEAST_FIT,
  likelyCandidates,
  mayAnswer,
  NEAR_BY_WORDS,
  SURE_BY_WORDS,
  SURE_CHANCE,
  withChances,
} from './read-candidates';

type Answering = Candidate & { span?: string };

/** A further sentence is given if it has this share of the best one's chance, while the answer stays short. */
const NEARLY_AS_SURE = 0.6;
const SHORT_ANSWER = 480;
const MOST_NEAREST = 3;

function disagree(one: Answering, other: Answering): boolean {
  const [figure] = amountsIn(one.span ?? '');
  const [rival] = amountsIn(other.span ?? '');
  return Boolean(figure && rival && isLikeAmount(figure, rival) && !isSameAmount(figure, rival));
}

/** An approved value comes before an older article's figure. Reports that disagree are dated, newest first. */
function arrange(answers: Answering[], wantsLatest: boolean): Supported[] {
  const approved = answers.find(({ evidence }) => isApproved(evidence));
  const current = approved
    ? [approved, ...answers.filter((one) => one.evidence.date > approved.evidence.date && disagree(approved, one))]
    : answers;
  let room = SHORT_ANSWER;
  const isNew = ({ text }: Answering, place: number): boolean =>
    !current.slice(0, place).some((earlier) => text.includes(earlier.text) || earlier.text.includes(text));
  const shown = uniqBy(current.filter(isNew), ({ span, text }) => span ?? text).filter(({ text }, place) => {
    const fits = place === 0 || text.length <= room;
    if (fits) room -= text.length;
    return fits;
  });
  const isDated = shown.length > 1 && (wantsLatest || shown.some((one) => disagree(shown[0] as Answering, one)));
  if (isDated && !approved) shown.sort((a, b) => b.evidence.date.getTime() - a.evidence.date.getTime());
  return shown.map((one) => asQuote(one, { isDated }));
}

/** Those that hold the most of the question's words. A headline serves only if no sentence does as well. */
function byWords(topic: string, candidates: Candidate[]): Answering[] {
  const best = candidates.filter(({ score }) => score >= Math.max(SURE_BY_WORDS, candidates[0]?.score ?? 0));
  const sentences = best.filter(({ text, evidence }) => text !== evidence.article.title);
  const figureIn = (text: string): string | undefined =>
    amountsIn(text).find(({ written }) => !topic.includes(written))?.written;
  return (sentences.length > 0 ? sentences : best).map((one) => ({ ...one, span: figureIn(one.text) }));
}

/** A headline is shown above each quote, so it is a quote of its own only where none of its sentences is near. */
function nearestAmong(near: Candidate[]): Supported[] {
  const isHeadline = ({ text, evidence }: Candidate): boolean => text === evidence.article.title;
  const quoted = new Set(near.filter((one) => !isHeadline(one)).map(({ evidence }) => evidence.article.id));
  const shown = near.filter((one) => !isHeadline(one) || !quoted.has(one.evidence.article.id));
  return shown.slice(0, MOST_NEAREST).map((one) => asQuote(one));
}

/** The sentence that answers, if one does. */
export async function quoteFact(
  models: LocalModels,
  asked: Asked & { wantsLatest: boolean },
  evidence: Evidence[],
): Promise<Quotes> {
  const candidates = likelyCandidates(asked, evidence);
  const read = await withChances(models, asked, candidates);
  if (!Array.isArray(read)) {
    const eligible = candidates.filter((one) => mayAnswer(asked, one));
    const nearest = nearestAmong(candidates.filter(({ score }) => score >= NEAR_BY_WORDS));
    return { lines: arrange(byWords(asked.topic, eligible), asked.wantsLatest), nearest, chosenBy: read };
  }
  const best = read[0]?.score ?? 0;
  const answers = best < SURE_CHANCE ? [] : read.filter(({ score }) => score >= NEARLY_AS_SURE * best);
  return {
    lines: arrange(answers, asked.wantsLatest),
    nearest: nearestAmong(read.filter(({ fit }) => fit >= LEAST_FIT)),
  };
}
