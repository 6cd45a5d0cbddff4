import { foldText } from '@/lib/text/terms';
import { patternWith } from '@/lib/text/patterns';
import { type Check, type Checker, checkSentence } from './check-sentence';
import { readSources, type Source } from './evidence';
import type { KnownNames } from './parse-sentence';

export const MAX_SENTENCE_LENGTH = 800;

export type FormFault = 'too_long' | 'markup';

const MARKUP = patternWith('iu')`<[a-z/!?]|[[\]]|:\/\/|\bwww\.|\b(?:javascript|data|mailto):\S|&#?\w+;|
  \w@\w+\.\w|\.[a-z]{2,}\/|[\p{Cc}\u200b\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]`;
const DOTTED_NAME = /[\p{L}\d-]+(?:\.[\p{L}\d-]+)*\.\p{L}{2,}/gu;

function formFault(text: string, sources: readonly Source[]): FormFault | null {
  if (text.length > MAX_SENTENCE_LENGTH) return 'too_long';
  // An index, as in `choices[0]`, is no markup if a source has that very code.
  const prose = text.replace(/\w+\[\d+\](?![([:])/g, (code) =>
    sources.some((source) => source.text.includes(code)) ? 'code' : code,
  );
  if (MARKUP.test(prose.normalize('NFKC'))) return 'markup';
  // A bare address becomes a link wherever the answer is pasted, so it passes only as the source's own ("llama.cpp").
  const known = foldText(sources.map(({ title, text: body, publisher }) => `${title} ${body} ${publisher}`).join(' '));
  return text.match(DOTTED_NAME)?.some((name) => !known.includes(foldText(name))) ? 'markup' : null;
}

export type WrittenCheck =
  | ({ ok: true; /** How a figure was worked out from cited ones. */ working?: string } & Pick<Check, 'by' | 'quotes'>)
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
  { names }: WrittenContext = {},
): Promise<WrittenCheck> {
  const unfit = formFault(text, cited);
  if (unfit) return { ok: false, reason: unfit };
  const { fault, by, quotes } = await checkSentence(checker, text, readSources(cited, names));
  return fault ? { ok: false, reason: fault } : { ok: true, by, quotes };
}
