import type { DraftSentence } from '@/lib/guard/citations';
import { measureOf } from '@/lib/text/lexicon';
import { type Sentence, splitSentences } from '@/lib/text/split-sentences';
import { foldText } from '@/lib/text/terms';
import { isNameBound, isNumberBound, isOneName, swapsRoles } from './binding';
import { holds, type Reading, readSentence, type Token } from './read-sentence';
import { changesHedge, changesNegation, saysOpposite } from './stance';

export type WithheldReason =
  | 'uncited'
  | 'unknown_citation'
  | 'too_long'
  | 'markup'
  | 'fragment'
  | 'quotation'
  | 'name'
  | 'number'
  | 'negation'
  | 'hedge'
  | 'unsupported';

export interface CitablePassage {
  title: string;
  text: string;
  publisher?: string;
}

export type SentenceVerdict =
  { ok: true; text: string; support: { n: number; quote: string }[] } | { ok: false; reason: WithheldReason };

export const MAX_SENTENCE_LENGTH = 800;
/** Of a longer passage, only the sentences within this many characters of its start count as evidence. */
export const MAX_PASSAGE_LENGTH = 8000;
const MAX_EVIDENCE_LENGTH = 1200;
const MAX_QUOTED_SENTENCES = 3;
// Both were chosen on the tuning part of the sentence set; bench/grounding.ts prints the result.
/** The share of a sentence's words that its passages must hold. Names count half, since any claim can name them. */
const MIN_SUPPORTED_SHARE = 0.6;
/** Paraphrase scatters new words through a sentence; this many in a row are a claim of their own. */
const NEW_CLAIM_LENGTH = 3;

const MARKUP =
  /<[a-z/!?]|[[\]]|:\/\/|\bwww\.|\b(?:javascript|data|mailto):\S|&#?\w+;|\w@\w+\.\w|\.[a-z]{2,}\/|[\p{Cc}\u200b\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/iu;
const DOTTED_NAME = /[\p{L}\d-]+(?:\.[\p{L}\d-]+)*\.\p{L}{2,}/gu;
const QUOTATION = /["“「]([^"“”「」]+)["”」]/g;

interface Evidence {
  n: number;
  passage: CitablePassage;
  title: Reading;
  sentences: (Sentence & { reading: Reading })[];
}

const wordsOf = (text: string): string =>
  foldText(text)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
const weightOf = (tokens: readonly Token[]): number =>
  tokens.reduce((sum, { kind }) => sum + (kind === 'name' ? 0.5 : 1), 0);
const heldBy = (readings: readonly Reading[], tokens: readonly Token[]): Token[] =>
  tokens.filter((token) => readings.some((reading) => holds(reading, token)));

function readEvidence(n: number, passage: CitablePassage): Evidence {
  const read = (text: string): Reading => readSentence(text.slice(0, MAX_EVIDENCE_LENGTH));
  const sentences = splitSentences(passage.text.slice(0, MAX_PASSAGE_LENGTH));
  return {
    n,
    passage,
    title: read(passage.title),
    sentences: sentences.map((one) => ({ ...one, reading: read(one.text) })),
  };
}

/** The shortest run of sentences that holds the most of the claim, or the title if it holds more than any run. */
function quoteFor(claim: Reading, { passage, title, sentences }: Evidence): string | undefined {
  let best = { quote: '', held: [] as Token[], score: 0 };
  const offer = (quote: string, readings: Reading[], cost: number): void => {
    const held = heldBy(readings, claim.tokens);
    if (weightOf(held) - cost > best.score) best = { quote, held, score: weightOf(held) - cost };
  };
  for (const [index, { start }] of sentences.entries()) {
    const run = sentences.slice(index, index + MAX_QUOTED_SENTENCES);
    for (const [extra, { end }] of run.entries()) {
      offer(
        passage.text.slice(start, end),
        run.slice(0, extra + 1).map(({ reading }) => reading),
        0.4 * extra,
      );
    }
  }
  offer(passage.title, [title], Math.min(best.score, 1));
  const saysSomething = best.held.some(({ kind }) => kind !== 'name') || best.held.length === claim.tokens.length;
  const isEnough = weightOf(best.held) >= Math.min(2, weightOf(claim.tokens) / 3);
  return saysSomething && isEnough ? best.quote || undefined : undefined;
}

/** A bare "$5.2 billion" or "Larkspur Labs" says nothing that can be checked: any figure or name in a passage would pass. */
function isFragment({ tokens }: Reading): boolean {
  const parts = tokens.filter(
    (token, index) => !(token.kind === 'word' && measureOf(token.stem)) && !isOneName(tokens[index - 1], token),
  );
  if (parts.some(({ kind }) => kind === 'word')) return false;
  return parts.length < 2 || parts.every(({ kind }) => kind === 'number');
}

function hasSubstance(claim: Reading, readings: readonly Reading[]): boolean {
  const held = heldBy(readings, claim.tokens);
  const isNew = claim.tokens.map((token) => token.kind === 'word' && !held.includes(token));
  if (isNew.map(Number).join('').includes('1'.repeat(NEW_CLAIM_LENGTH))) return false;
  // "... and jailed its founder": a clause of its own that the passages know nothing of.
  const isAdded = (index: number): boolean => {
    const news = isNew.filter((_, place) => claim.tokens[place]?.clause === index);
    return news.length > 1 && news.every(Boolean);
  };
  if (claim.tokens.some(({ clause }) => isAdded(clause))) return false;
  return weightOf(held) >= MIN_SUPPORTED_SHARE * weightOf(claim.tokens);
}

/** Judges a clause by the sentences that hold the most of it. Where several tie, one that agrees is enough. */
function faultOfClause(claim: Reading, clause: Token[], readings: readonly Reading[]): WithheldReason | undefined {
  const scores = readings.map((one) => weightOf(heldBy([one], clause)) + weightOf(heldBy([one], claim.tokens)) / 2);
  const top = Math.max(...scores);
  const faults = readings
    .filter((_, index) => scores[index] === top)
    .map((source): WithheldReason | undefined => {
      if (changesNegation(claim, clause, source) || saysOpposite(claim, clause, source)) return 'negation';
      if (changesHedge(claim, clause, source)) return 'hedge';
      return swapsRoles(claim, source) ? 'name' : undefined;
    });
  return faults.includes(undefined) ? undefined : faults[0];
}

function faultOf(claim: Reading, evidence: readonly Evidence[]): WithheldReason | undefined {
  const readings = evidence.flatMap(({ title, sentences }) => [title, ...sentences.map(({ reading }) => reading)]);
  const source = readings.map(({ text }) => text).join(' ');
  // A bare address becomes a link wherever the answer is pasted, so it passes only as the passage's own ("llama.cpp").
  const publishers = evidence.map(({ passage }) => passage.publisher ?? '').join(' ');
  const known = foldText(`${source} ${publishers}`);
  if (claim.text.match(DOTTED_NAME)?.some((name) => !known.includes(foldText(name)))) return 'markup';
  const quoted = [...claim.text.matchAll(QUOTATION)].flatMap(([, words = '']) => words.split('...'));
  if (quoted.some((words) => !wordsOf(source).includes(wordsOf(words)))) return 'quotation';

  for (const token of claim.tokens) {
    if (token.kind === 'name' && !isNameBound(claim, token, readings)) return 'name';
    if (token.kind === 'number' && !isNumberBound(claim, token, readings)) return 'number';
  }
  if (!hasSubstance(claim, readings)) return 'unsupported';
  for (const index of new Set(claim.tokens.map(({ clause }) => clause))) {
    const fault = faultOfClause(
      claim,
      claim.tokens.filter(({ clause }) => clause === index),
      readings,
    );
    if (fault) return fault;
  }
  return undefined;
}

/** The claim without the names that only say who published it. */
function readClaim(text: string, evidence: readonly Evidence[]): Reading {
  const claim = readSentence(text);
  const publishers = evidence.map(({ passage }) => readSentence(passage.publisher?.slice(0, 200) ?? ''));
  const readings = evidence.flatMap(({ title, sentences }) => [title, ...sentences.map(({ reading }) => reading)]);
  const credits = heldBy(publishers, claim.tokens).filter((token) => heldBy(readings, [token]).length === 0);
  return { ...claim, tokens: claim.tokens.filter((token) => !credits.includes(token)) };
}

/** Whether the passages that a sentence cites support it, judged by words alone. Citation n is `passages[n - 1]`. */
export function checkSentence({ text, cites }: DraftSentence, passages: readonly CitablePassage[]): SentenceVerdict {
  const withhold = (reason: WithheldReason): SentenceVerdict => ({ ok: false, reason });
  if (text.length > MAX_SENTENCE_LENGTH) return withhold('too_long');
  if (MARKUP.test(text.normalize('NFKC'))) return withhold('markup');
  if (cites.length === 0) return withhold('uncited');
  const evidence = [...new Set(cites)].flatMap((n) => {
    const passage = passages[n - 1];
    return passage ? [readEvidence(n, passage)] : [];
  });
  if (evidence.length === 0) return withhold('unknown_citation');

  const claim = readClaim(text, evidence);
  if (isFragment(claim)) return withhold('fragment');
  const supporting = evidence.flatMap((one) => {
    const quote = quoteFor(claim, one);
    return quote === undefined ? [] : [{ ...one, quote }];
  });
  const fault = supporting.length > 0 ? faultOf(claim, supporting) : 'unsupported';
  return fault ? withhold(fault) : { ok: true, text, support: supporting.map(({ n, quote }) => ({ n, quote })) };
}
