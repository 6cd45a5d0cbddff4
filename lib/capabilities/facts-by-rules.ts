import { uniq } from 'es-toolkit';
import type { Parser } from '@/lib/articles/parser';
import type { RevisionText } from '@/lib/articles/revision-texts';
import type { Db } from '@/lib/db/client';
import { findNamedByAudience } from '@/lib/entities/find-mentions';
import type { ModelContext } from '@/lib/models/tasks';
import type { Fact } from './fields';
import { judgePairings } from './judge-pairings';
import type { readFacts } from './read-facts';

export interface RulesContext extends ModelContext {
  parser: Parser<{ readFacts: typeof readFacts }>;
}

/** Known names are looked up on the main thread, so only in this much of a text. */
const TEXT_SEARCHED = 20_000;

/** The desk's models, as this article spells them. A public article is read without the names that only members know. */
async function deskNamesIn(db: Db, { articleId, title, text }: RevisionText): Promise<string[]> {
  const opening = `${title}\n${text.slice(0, TEXT_SEARCHED)}`;
  const isPublic = (await db.article.count({ where: { id: articleId, source: { visibility: 'public' } } })) > 0;
  const [named = []] = (await findNamedByAudience(db, [opening]))[isPublic ? 'visitors' : 'members'];
  return uniq(named.filter(({ kind }) => kind === 'model').map(({ start, end }) => opening.slice(start, end)));
}

/** An article's facts, with no chat model. Prose is judged only where it may state a fact that `isWanted`. */
export async function factsByRules(
  { db, parser, models }: RulesContext,
  revision: RevisionText,
  isWanted: (fact: Fact) => boolean = () => true,
): Promise<Fact[]> {
  const { title, text } = revision;
  const { listed, pairings } = await parser.run('readFacts', { title, text }, await deskNamesIn(db, revision));
  const wanted = pairings.filter(({ options }) => options.some(isWanted));
  const facts = [...listed, ...(await judgePairings(models, wanted))];
  // An article may propose only so much, and a table of scores must not use it all up.
  return facts.sort((a, b) => Number(a.field === 'benchmark') - Number(b.field === 'benchmark'));
}
