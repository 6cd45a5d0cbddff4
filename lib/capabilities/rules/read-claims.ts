import { uniq } from 'es-toolkit';
import { isBoilerplate } from '@/lib/text/boilerplate';
import type { ArticleText, Claim } from '../fields';
import { type ArticleLine, passagesOf, titleLine } from './layout/passages';
import { readEntry } from './layout/read-cell';
import { readTable } from './layout/read-table';
import { knownModels, modelsIn } from './named-models';
import { type NamingLine, type Pairing, pairValues } from './pair-values';

export interface Claims<Stated = Claim> {
  /** From tables and spec lists, where the layout says whose value each is. */
  listed: Stated[];
  /** From prose, where that is still to be judged. */
  pairings: Pairing<Stated>[];
}

/** A model that was last named more sentences ago than this is not near. */
const SENTENCES_BACK = 3;
/** A repository's name, such as "heron-oss", is often the whole title of its model's card. */
const REPOSITORY_NAME = /^\p{L}+[-.][\w.-]+$/u;

const namesIn = ({ models }: NamingLine): string[] => uniq(models.map(({ name }) => name));

/** What an article seems to say of models. Each claim has yet to be validated. */
export function readClaims(article: ArticleText, deskNames: readonly string[]): Claims {
  const passages = passagesOf(article.text);
  const isRepository = REPOSITORY_NAME.test(article.title);
  const known = knownModels(isRepository ? [...deskNames, article.title] : deskNames, [
    article.title,
    ...passages.flatMap((passage) => (passage.kind === 'sentence' ? passage.text : [])),
  ]);
  const withModels = ({ text, quote }: ArticleLine): NamingLine => ({ text, quote, models: modelsIn(text, known) });
  const title = withModels(titleLine(article.title));

  const claims: Claims = { listed: [], pairings: [] };
  let subject = title;
  let lastNaming = { line: title, place: 0 };
  for (const [place, passage] of passages.entries()) {
    // Under a heading that names several models, a value with no name may be any one's.
    const owners = namesIn(subject).length === 1 ? namesIn(subject) : [];
    if (passage.kind === 'table') {
      claims.listed.push(...readTable(passage.rows, owners));
      continue;
    }
    if (isBoilerplate(passage.text)) continue;
    const line = withModels(passage);
    const entry = line.models.length === 0 ? readEntry(line, owners) : [];
    // "The model" is seldom one that was only brought in for comparison, but the entailment model would take it so.
    const isOnSubject = lastNaming.line.models[0]?.key === subject.models[0]?.key;
    const earlier = isOnSubject && place - lastNaming.place <= SENTENCES_BACK ? lastNaming.line : undefined;
    if (entry.length > 0) claims.listed.push(...entry);
    else claims.pairings.push(...pairValues(line, earlier));
    if (line.models.length === 0) continue;
    lastNaming = { line, place };
    // Where no heading names a model, the first to be named is the subject.
    if (passage.kind === 'heading' || subject.models.length === 0) subject = line;
  }
  // The title goes last, since the body makes the better quote.
  claims.pairings.push(...pairValues(title));
  return claims;
}
