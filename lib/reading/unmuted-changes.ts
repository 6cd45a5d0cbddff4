import { summariesById } from '@/lib/articles/article-summary';
import type { ChangeEntry } from '@/lib/capabilities/change-entries';
import type { FactChange } from '@/lib/capabilities/changes';
import { evidenceOf, type EvidenceView } from '@/lib/capabilities/evidence';
import type { Db } from '@/lib/db/client';
import { mutedBy, type Mutes } from './mutes';

/** Leaves out a change that has a muted word, or that only muted sources back. The rest credit a source that is not muted. */
async function unmutedAmong(db: Db, changes: FactChange[], mutes: Mutes): Promise<FactChange[]> {
  const isMuted = mutedBy(mutes.words);
  const wanted = changes.filter(({ model, words }) => !isMuted(model) && !isMuted(words));
  if (mutes.sourceIds.length === 0) return wanted;

  const proposalIds = wanted.flatMap(({ evidence }) => evidence?.proposalId ?? []);
  const evidenceByProposal = await evidenceOf(db, proposalIds, 'reviewed');
  const articleIds = [...evidenceByProposal.values()].flat().map(({ articleId }) => articleId);
  const articles = await summariesById(db, articleIds);
  const hasUnmutedSource = ({ articleId }: EvidenceView): boolean =>
    !mutes.sourceIds.includes(articles.get(articleId)?.sourceId ?? '');
  return wanted.flatMap((change) => {
    if (!change.evidence) return [change];
    const evidence = evidenceByProposal.get(change.evidence.proposalId)?.find(hasUnmutedSource);
    return evidence ? [{ ...change, evidence }] : [];
  });
}

/** An entry is left out when none of its changes remains. */
export async function unmutedChanges(db: Db, entries: ChangeEntry[], mutes: Mutes): Promise<ChangeEntry[]> {
  const all = entries.flatMap(({ changes }) => changes);
  const unmuted = new Map((await unmutedAmong(db, all, mutes)).map((change) => [change.id, change]));
  return entries
    .map((entry) => ({ ...entry, changes: entry.changes.flatMap(({ id }) => unmuted.get(id) ?? []) }))
    .filter(({ changes }) => changes.length > 0);
}
