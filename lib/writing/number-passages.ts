import { groupBy } from '@/lib/core/collections';
import { freshKey, type UntrustedDocument, wrapDocument } from '@/lib/guard/prompt';
import { type Evidence, isApproved, sourceOf } from './evidence';

/** The characters that a passage's markers, headline and byline take in a prompt. */
export const FRAME = 400;

const documentOf = (evidence: Evidence, place: number): UntrustedDocument => ({
  ...sourceOf(evidence),
  label: place + 1,
  articleId: evidence.article.id,
});

/**
 * The best evidence that fits in this many characters beside the task's own documents, with the reports of one story
 * together. `evidence[n - 1]` is passage n.
 */
export function numberPassages(
  ranked: Evidence[],
  ofTask: UntrustedDocument[],
  characters: number,
): { documents: UntrustedDocument[]; evidence: Evidence[]; best: Evidence[] } {
  const key = freshKey();
  const sizeOf = (document: UntrustedDocument): number => wrapDocument(document, key).length + 2;
  let room = ofTask.reduce((left, document) => left - sizeOf(document), characters);
  const best = ranked.filter((one, place) => (room -= sizeOf(documentOf(one, place))) >= 0 || place === 0);
  const stories = groupBy(best, (one) => isApproved(one) || (one.article.storyId ?? one.article.id));
  const evidence = [...stories.values()].flat();
  return { evidence, best, documents: [...evidence.map(documentOf), ...ofTask] };
}
