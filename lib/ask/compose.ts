import { BroadsheetError, isBroadsheetError } from '@/lib/core/errors';
import type { GuardContext } from '@/lib/guard/guard';
import type { SearchContext } from '@/lib/search/embedder';
import { shorten } from '@/lib/text/strings';
import { asOutsider } from '@/lib/trust/sanitize-content';
import { claimOf } from '@/lib/writing/check-draft-statement';
import type { Supported } from '@/lib/writing/cite';
import type { Evidence } from '@/lib/writing/evidence';
import type { ManuscriptLine, Manuscript } from '@/lib/writing/manuscript';
import { startWriting, type WritingTask, write, type Writing } from '@/lib/writing/write';
import type { Answer, Fallback } from './answer';
import { asQuote, candidatesIn } from './candidates';
import { taskOfAnswering, type Turn } from './chat-prompts';
import { type Findings, findingsFor, quote } from './findings';
import { mentions } from './unknown-names';

type AskContext = SearchContext & GuardContext;

/** A statement to show at once, or word of what is going on. */
export type Composing = { type: 'statement'; statement: Supported } | { type: 'step'; step: string };

export interface Composed {
  /** All that were given, in the order of the document. A mended one is given late, and stands where it was written. */
  statements: Supported[];
  nearest: Supported[];
  /** What could not be confirmed, each with its nearest evidence. */
  unconfirmed: Supported[];
}

const LONGEST_UNCONFIRMED = 800;
const MOST_UNCONFIRMED = 12;

/** A failure of the chat model, as the reason to quote instead. Any other error goes on. */
export function fallbackFor(error: unknown): Fallback {
  if (isBroadsheetError(error, 'model_failed') || isBroadsheetError(error, 'disk_full')) return error.code;
  throw error;
}

/** A small model may write true things of somebody else. For a question of fact about a name, those are no answer. */
function isOnSubject({ plan: { kind, names }, evidence }: Findings, passed: Supported[]): boolean {
  const cited = evidence.filter((one) => passed.some(({ support }) => support.some(({ passage }) => passage === one)));
  const isNamed = (one: Evidence): boolean => names.some((name) => mentions(one, name));
  return passed.length > 0 && (kind !== 'fact' || !evidence.some(isNamed) || cited.some(isNamed));
}

function withNearestEvidence(manuscript: Manuscript, { draft }: ManuscriptLine, all: Evidence[]): Supported {
  const claim = claimOf(draft);
  const cited = manuscript.citedBy(draft);
  const [nearest] = candidatesIn(claim, cited.length > 0 ? cited : all);
  return { text: shorten(asOutsider(claim), LONGEST_UNCONFIRMED), support: nearest ? asQuote(nearest).support : [] };
}

/** Gives the model's statements as they pass. Its result is why the model stopped, if it failed. */
async function* written(
  context: AskContext,
  writing: Writing,
  task: WritingTask,
  findings: Findings,
): AsyncGenerator<Composing, Fallback | undefined> {
  const given = new Set<Supported>();
  try {
    for await (const progress of write(context, writing, task)) {
      const { passed } = writing.manuscript;
      if (progress.type === 'mending')
        yield { type: 'step', step: 'Asked the model to restate what could not be confirmed' };
      for (const statement of isOnSubject(findings, passed) ? passed.filter((one) => !given.has(one)) : []) {
        given.add(statement);
        yield { type: 'statement', statement };
      }
    }
  } catch (error) {
    return fallbackFor(error);
  }
  return undefined;
}

/** A model whose writing came to nothing may have planned badly too. Its reader must not do worse than with none. */
async function withoutModel(context: AskContext, findings: Findings, answer: Answer): Promise<Findings> {
  const { byCode, isPeriodGuessed } = findings.plan;
  if (!byCode || findings.view) return findings;
  answer.context.kind = byCode.kind;
  if (isPeriodGuessed) answer.context.period = null;
  return findingsFor(context, byCode);
}

/** The model's statements, or quotes if none of them will do. */
async function* byModel(
  context: AskContext,
  turn: Turn,
  findings: Findings,
  answer: Answer,
): AsyncGenerator<Composing, Composed> {
  const task = taskOfAnswering(turn, findings, context.settings.BROADSHEET_PROMPT_CHARACTERS);
  const writing = startWriting(context, task);
  const failure = yield* written(context, writing, task, findings);
  const { manuscript, notFound, isDeclined, isCut } = writing;
  const { passed, unconfirmed: lines } = manuscript;
  answer.withheld = lines.length;
  if (turn.signal?.aborted) return { statements: [], nearest: [], unconfirmed: [] };
  const unconfirmed = lines
    .slice(0, MOST_UNCONFIRMED)
    .map((line) => withNearestEvidence(manuscript, line, task.evidence));
  if (isOnSubject(findings, passed)) {
    answer.mode = 'written';
    answer.notFound = notFound;
    answer.context.checkedBy = passed.some(({ by }) => by === 'words') ? 'words' : 'meaning';
    answer.context.cutShort = isCut || failure !== undefined || undefined;
    return { statements: passed, nearest: [], unconfirmed };
  }
  if (isDeclined && !failure)
    return {
      statements: [],
      nearest: (await quote(context, await withoutModel(context, findings, answer))).nearest,
      unconfirmed,
    };
  answer.context.fallback = failure ?? (manuscript.lines.length > 0 ? 'all_withheld' : 'model_failed');
  return { ...(yield* byQuotes(context, await withoutModel(context, findings, answer), answer)), unconfirmed };
}

async function* byQuotes(context: AskContext, findings: Findings, answer: Answer): AsyncGenerator<Composing, Composed> {
  const { lines, nearest, chosenBy } = await quote(context, findings);
  if (chosenBy === 'unread' && lines.length === 0 && !findings.view && !findings.isLacking)
    throw new BroadsheetError(
      'local_model_failed',
      'The local model that looks for the answer is not ready. Ask again in a moment.',
    );
  answer.context.unread = chosenBy === 'unread' || undefined;
  answer.context.byWords = (chosenBy === 'off' && lines.length > 0) || undefined;
  for (const statement of lines) yield { type: 'statement', statement };
  return { statements: lines, nearest, unconfirmed: [] };
}

/** The table's cells, and then the model's words or else quotes. How it went is noted in `answer`. */
export async function* compose(
  context: AskContext,
  turn: Turn,
  findings: Findings,
  answer: Answer,
): AsyncGenerator<Composing, Composed> {
  const cells = findings.view?.cells ?? [];
  for (const statement of cells) yield { type: 'statement', statement };
  if (findings.evidence.length === 0) return { statements: cells, nearest: [], unconfirmed: [] };
  const mayWrite = context.guard.chatModel && !answer.context.fallback && !findings.isLacking;
  const rest = yield* mayWrite ? byModel(context, turn, findings, answer) : byQuotes(context, findings, answer);
  return { ...rest, statements: [...cells, ...rest.statements] };
}
