import type { Policy } from '@/lib/articles/derive-content';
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
  await tx.note.deleteMany({ where: { revisionIds: { has: revisionId } } });
}
