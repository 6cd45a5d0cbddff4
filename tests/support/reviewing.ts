import { loadBoard } from '@/lib/capabilities/board';
import { newId } from '@/lib/core/ids';

/** An announcement that the rules can read. */
export const announcement = (model, sentence, more = {}) => ({
  url: `https://${more.publisher ?? 'lab'}.example/${newId()}`,
  title: `${model} language model released`,
  text: `The lab has released ${model}, a language model. ${sentence}`,
  ...more,
});

/** The pending proposals about a model, as the board shows them, each ready to be decided. */
export async function waitingOn(desk, model) {
  const { proposals } = await loadBoard(desk.db);
  return proposals
    .filter((proposal) => proposal.model === model && !['developer', 'release_date'].includes(proposal.field))
    .map((proposal) => ({ ...proposal, revisionIds: proposal.evidence.map(({ revisionId }) => revisionId) }));
}
