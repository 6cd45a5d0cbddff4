import { mapValues } from 'es-toolkit';
import type { Derivation } from '@/lib/articles/derivation';
import type { Place } from '@/lib/writing/document';
import type { AnswerContext } from './answer';

function cleanLabels(place: Place | null, clean: (text: string) => string): object | undefined {
  if (!place) return undefined;
  const { kind, block, ...labels } = place;
  return { kind, block, ...mapValues(labels, (label) => label && clean(label)) };
}

export const SAVED_ANSWERS: Derivation = {
  tables: ['answer_sentences', 'citations'],

  async forget(tx, _, { revisionIds }) {
    const citing = { citations: { some: { revisionId: { in: revisionIds } } } };
    const answers = await tx.answer.findMany({
      where: { sentences: { some: citing } },
      select: { id: true, context: true, sentences: { where: citing, select: { role: true } } },
    });
    for (const { id, context, sentences } of answers) {
      const saved = context as AnswerContext;
      await tx.answer.update({
        where: { id },
        data: {
          context: {
            ...saved,
            erased: (saved.erased ?? 0) + sentences.filter(({ role }) => role === 'statement').length,
          },
        },
      });
    }
    // What could not be confirmed may come from any passage that the model read, and not only from the one beside it.
    await tx.answerSentence.deleteMany({ where: { OR: [citing, { role: 'unconfirmed' }] } });
    await tx.answer.deleteMany({
      where: { id: { in: answers.map(({ id }) => id) }, sentences: { none: { citations: { some: {} } } } },
    });
  },

  async rebuild(tx, _, { revisionId, clean }) {
    const citations = await tx.citation.findMany({ where: { revisionId }, include: { sentence: true } });
    for (const { sentence, n, quote } of citations) {
      await tx.citation.updateMany({ where: { sentenceId: sentence.id, n }, data: { quote: clean(quote) } });
      await tx.answerSentence.updateMany({
        where: { id: sentence.id },
        data: { text: clean(sentence.text), place: cleanLabels(sentence.place as Place | null, clean) },
      });
    }
  },
};
