'use client';

import { useChat } from '@ai-sdk/react';
import { DefaultChatTransport } from 'ai';
import { useEffect, useRef, type FormEvent, type ReactNode } from 'react';
import type { AskMessage } from '@/lib/ask/ui-stream';
import { QueryBox } from '../forms/query-box';
import { AnswerView } from './answer-view';

interface Props {
  /** Asked as soon as the page opens. */
  question?: string;
  storyId?: string;
  /** The saved answer that the first question follows. */
  after?: string;
  /** The fields that narrow a question. */
  scope?: ReactNode;
  /** Shown until something is asked. */
  children?: ReactNode;
}

const transport = new DefaultChatTransport<AskMessage>({
  api: '/api/v1/ask',
  headers: { accept: 'text/event-stream' },
  prepareSendMessagesRequest: ({ body = {} }) => ({ body }),
});

function partsOf({ parts }: AskMessage) {
  return {
    sources: parts.find((part) => part.type === 'data-sources')?.data,
    sentences: parts.flatMap((part) => (part.type === 'data-sentence' ? [part.data] : [])),
    answer: parts.find((part) => part.type === 'data-answer')?.data,
  };
}

/** A refused request's message is its problem JSON. */
function detailOf({ message }: Error): string {
  return message.startsWith('{')
    ? (JSON.parse(message) as { detail: string }).detail
    : `The answer was interrupted. ${message}`;
}

export function Conversation({ question: first, storyId, after, scope, children }: Props): ReactNode {
  const { messages, sendMessage, stop, status, error } = useChat<AskMessage>({ transport });
  const form = useRef<HTMLFormElement>(null);
  const busy = status === 'submitted' || status === 'streaming';

  function onSubmit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const {
      q: question = '',
      from,
      to,
      source,
    } = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    if (busy) return;
    const last = messages.map(partsOf).findLast(({ answer }) => answer)?.answer?.id ?? after;
    void sendMessage(
      { text: question },
      {
        body: {
          question,
          storyId,
          after: last,
          from: from || undefined,
          to: to || undefined,
          sourceIds: source ? [source] : undefined,
        },
      },
    );
    (event.currentTarget.elements.namedItem('q') as HTMLInputElement).value = '';
  }

  useEffect(() => {
    if (!first) return;
    form.current?.requestSubmit();
    // Coming back to this page from a citation should not ask again.
    history.replaceState(null, '', storyId ? `/ask?story=${storyId}` : '/ask');
  }, [first, storyId]);

  const lastAnswerId = messages.map(partsOf).at(-1)?.answer?.id;
  useEffect(() => {
    if (lastAnswerId) History.prototype.replaceState.call(history, history.state, '', `/ask/${lastAnswerId}`);
  }, [lastAnswerId]);

  const following = messages.length > 0 || Boolean(after);
  return (
    <div className="space-y-6">
      {messages.map((message, index) =>
        message.role === 'user' ? (
          <h2 key={message.id} dir="auto" className="headline border-t border-ink pt-4 text-2xl">
            {message.parts.map((part) => (part.type === 'text' ? part.text : ''))}
          </h2>
        ) : (
          <div key={message.id}>
            <AnswerView {...partsOf(message)} />
            {!partsOf(message).answer && !(busy && index === messages.length - 1) && (
              <p className="meta mt-2">Stopped.</p>
            )}
          </div>
        ),
      )}
      {busy && (
        <p className="row">
          <button className="button-quiet" onClick={stop}>
            Stop
          </button>
          <span role="status" className="meta animate-pulse">
            Reading the archive …
          </span>
        </p>
      )}
      {error && (
        <p role="alert" className="notice">
          {detailOf(error)}
        </p>
      )}
      <form ref={form} action="/ask" onSubmit={onSubmit}>
        <QueryBox label={following ? 'Ask a follow-up' : 'Your question'} submit="Ask" defaultValue={first} />
        {scope}
      </form>
      {messages.length === 0 && children}
    </div>
  );
}
