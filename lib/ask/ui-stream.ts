import { createUIMessageStream, createUIMessageStreamResponse, type UIMessage } from 'ai';
import type { CitedArticle, Statement } from '@/lib/writing/document';
import { statementText } from '@/lib/writing/render';
import type { Answer, AnswerEvent } from './answer';
import { NOT_COVERED } from './answer-text';

export type AskMessage = UIMessage<
  never,
  { searches: string[]; step: string; sources: CitedArticle[]; sentence: Statement; answer: Answer }
>;

/** Text can only be added to, so here a cell stands on a line of its own, with its labels. */
function textAfter(last: Statement | undefined, statement: Statement): string {
  const { place } = statement;
  const sharesLine = place?.block === last?.place?.block && place?.kind !== 'cell';
  const opening = { paragraph: '', item: '- ', cell: `${place?.row}, ${place?.column}: ` }[place?.kind ?? 'paragraph'];
  if (last && sharesLine) return ` ${statementText(statement)}`;
  return `${last ? '\n' : ''}${opening}${statementText(statement)}`;
}

/** The ai SDK's UI message stream: the answer as text, and beside it the same as data for a page that shows citations. */
export function uiStreamResponse(events: AsyncIterable<AnswerEvent>, onError: (error: unknown) => string): Response {
  const stream = createUIMessageStream<AskMessage>({
    onError,
    async execute({ writer }) {
      const id = 'answer';
      let last: Statement | undefined;
      writer.write({ type: 'start' });
      writer.write({ type: 'text-start', id });
      for await (const event of events) {
        if (event.type === 'searches') writer.write({ type: 'data-searches', data: event.searches });
        if (event.type === 'step') writer.write({ type: 'data-step', data: event.step });
        if (event.type === 'sources') writer.write({ type: 'data-sources', data: event.sources });
        if (event.type === 'sentence') {
          writer.write({ type: 'text-delta', id, delta: textAfter(last, event.sentence) });
          writer.write({ type: 'data-sentence', data: event.sentence });
          last = event.sentence;
        }
        if (event.type === 'answer') {
          if (event.answer.status === 'not_covered') writer.write({ type: 'text-delta', id, delta: NOT_COVERED });
          writer.write({ type: 'data-answer', data: event.answer });
        }
      }
      writer.write({ type: 'text-end', id });
      writer.write({ type: 'finish' });
    },
  });
  // Compression, ours or a proxy's, would hold sentences back.
  return createUIMessageStreamResponse({ stream, headers: { 'cache-control': 'no-store, no-transform' } });
}
