import type { Policy } from '@/lib/articles/derive-content';
import { dropEvidence } from '@/lib/capabilities/drop-evidence';
import type { Db } from '@/lib/db/client';
import { sanitizeContent } from '@/lib/trust/sanitize-content';

/** What was quoted or written from a revision follows it when it is sanitized anew. */
export async function sanitizeQuotes(tx: Db, revisionId: string, policy: Policy): Promise<void> {
  const clean = (text: string): string => sanitizeContent(text, policy).sanitized;
  for (const { sentence, n, quote } of await tx.citation.findMany({
    where: { revisionId },
    include: { sentence: true },
  })) {
    await tx.citation.updateMany({ where: { sentenceId: sentence.id, n }, data: { quote: clean(quote) } });
    await tx.answerSentence.updateMany({ where: { id: sentence.id }, data: { text: clean(sentence.text) } });
  }
  for (const { proposalId, quote, reviewed, proposal } of await tx.evidence.findMany({
    where: { revisionId },
    include: { proposal: { include: { model: true } } },
  })) {
    const words = [quote, proposal.model.name, proposal.qualifier].join('\n');
    // What a person approved stands until a person withdraws it. The rest is proposed again from the new text.
    if (reviewed) await tx.evidence.updateMany({ where: { proposalId, revisionId }, data: { quote: clean(quote) } });
    else if (clean(words) !== words) await dropEvidence(tx, { proposalId, revisionId });
  }
  await tx.note.deleteMany({ where: { revisionIds: { has: revisionId } } });
}
