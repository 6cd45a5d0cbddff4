import { withoutMarkdown } from '@/lib/text/read-markdown';
import { foldText } from '@/lib/text/terms';
import type { SourceLine, Sources } from './evidence';

/** Signs such as $ and - are kept, since they change what is said. Case, spacing and the shape of quotes do not. */
function spellingOf(sentence: string): string {
  return foldText(sentence).replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, ' ').trim().replace(/\.$/, '');
}

/** A draft is read as Markdown, so what is copied into one loses its emphasis and its number in a list. */
const formsOf = (line: string): string[] => [line, withoutMarkdown(line).replace(/^\d{1,2}[.)] /, '')];

/** The line that a sentence was copied from, if there is one. A sentence of the text is preferred to a title. */
export function findVerbatim(sentence: string, { lines }: Sources): SourceLine | undefined {
  const spelling = spellingOf(sentence);
  const copies = lines.filter(({ text }) => formsOf(text).some((one) => spellingOf(one) === spelling));
  return copies.find(({ place }) => place > 0) ?? copies[0];
}
