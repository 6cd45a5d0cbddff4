import { foldText } from '@/lib/text/terms';
import { patternWith } from '@/lib/text/patterns';
import { checkWorked, figuresToWorkOut } from './arithmetic/check-worked';
import { type Check, type Checker, checkSentence } from './check-sentence';
import { claimsNothing } from './claims-nothing';
import { compare } from './comparison';
import { readSources, type Source } from './evidence';
import { findVerbatim } from './find-verbatim';
import { withoutThisWeek } from './framing';
import type { KnownNames } from './parse-sentence';

export const MAX_SENTENCE_LENGTH = 800;

export type FormFault = 'too_long' | 'markup';

const MARKUP = patternWith('iu')`<[a-z/!?]|[[\]]|:\/\/|\bwww\.|\b(?:javascript|data|mailto):\S|&#?\w+;|
  \w@\w+\.\w|\.[a-z]{2,}\/|[\p{Cc}\u200b\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]`;
/** "FLUX.2 [klein]" or `choices[0]`, unless what follows would make a link of it. */
const BRACKETED_NAME = /(?:\w+\[\d+\]|[\p{Lu}\d][\p{L}\d.-]*(?<![.-]) ?\[\p{L}[\p{L}\d -]{0,30}\])(?![([:])/gu;
const DOTTED_NAME = /[\p{L}\d-]+(?:\.[\p{L}\d-]+)*\.\p{L}{2,}/gu;

function formFault(text: string, sources: readonly Source[]): FormFault | null {
  if (text.length > MAX_SENTENCE_LENGTH) return 'too_long';
  const isSpelledSo = (name: string): boolean =>
    sources.some(({ title, text: body }) => `${title}\n${body}`.includes(name));
  const prose = text
    .normalize('NFKC')
    .replace(BRACKETED_NAME, (name) => (isSpelledSo(name) ? name.replace(/[[\]]/g, ' ') : name));
  if (MARKUP.test(prose)) return 'markup';
  // A bare address becomes a link wherever the answer is pasted, so it passes only as the source's own ("llama.cpp").
  const known = foldText(sources.map(({ title, text: body, publisher }) => `${title} ${body} ${publisher}`).join(' '));
  return text.match(DOTTED_NAME)?.some((name) => !known.includes(foldText(name))) ? 'markup' : null;
}

export type WrittenCheck =
  | ({ ok: true } & Pick<Check, 'by' | 'quotes' | 'working'>)
  | { ok: false; reason: FormFault | NonNullable<Check['fault']> };

export interface WrittenContext {
  names?: KnownNames;
  /** The claims of the same answer that have already passed. */
  stated?: readonly string[];
}

/** Whether a sentence that a chat model wrote may be shown: it must be plain words, and supported by what it cites. */
export async function checkWritten(
  checker: Checker,
  text: string,
  cited: readonly Source[],
  { names, stated = [] }: WrittenContext = {},
): Promise<WrittenCheck> {
  const unfit = formFault(text, cited);
  if (unfit) return { ok: false, reason: unfit };
  const sources = readSources(cited, names);
  // No source can say that a total is of this week, though each may be.
  const comparison =
    (await claimsNothing(text)) || findVerbatim(text, sources) ? null : compare(withoutThisWeek(text, cited), sources);
  const figures = comparison ? figuresToWorkOut(comparison) : [];
  const { fault, by, quotes, working } =
    comparison && figures.length > 0
      ? await checkWorked(checker, comparison, figures, stated)
      : await checkSentence(checker, text, sources);
  return fault ? { ok: false, reason: fault } : { ok: true, by, quotes, ...(working && { working }) };
}
