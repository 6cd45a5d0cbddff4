'use client';

import { useChat } from '@ai-sdk/react';
import { DefaultChatTransport } from 'ai';
import { type FormEvent, type ReactNode, useEffect, useRef } from 'react';
import { EARLIER_SHOWN } from '@/lib/ask/answer';
import type { AskMessage } from '@/lib/ask/ui-stream';
import { hrefWith } from '@/lib/web/href';
import { QueryBox } from '../forms/query-box';
import { describeFailedRequest, request, UNREACHABLE } from '../forms/request';
import { AnswerView } from './answer-view';

interface Props {
  /** Asked as soon as the page opens. */
  question?: string;
  storyId?: string;
  entityId?: string;
  articleId?: string;
  /** For a page that has no field for the source, and for a first question that had several. */
  sourceIds?: string[];
  kind?: string;
  /** The saved answers that the first question follows, oldest first. */
  after?: string[];
  /** The fields that narrow a question. */
  scope?: ReactNode;
  /** Shown until something is asked. */
  children?: ReactNode;
}

const transport = new DefaultChatTransport<AskMessage>({
  api: '/api/v1/ask',
  fetch: request,
  headers: { accept: 'text/event-stream' },
  prepareSendMessagesRequest: ({ body = {} }) => ({ body }),
});

function stepOf(part: AskMessage['parts'][number]): string[] {
  if (part.type === 'data-step') return [part.data];
  return part.type === 'data-searches' ? [`Searched for ${part.data.map((search) => `“${search}”`).join(', ')}`] : [];
}

function partsOf({ parts }: AskMessage) {
  const answer = parts.find((part) => part.type === 'data-answer')?.data;
  return {
    steps: parts.flatMap(stepOf),
    sources: parts.find((part) => part.type === 'data-sources')?.data,
    // A statement that was mended comes late, and has its place in the whole answer.
    sentences: answer?.sentences ?? parts.flatMap((part) => (part.type === 'data-sentence' ? [part.data] : [])),
    answer,
  };
}

/** What the server says in the stream arrives as a plain `Error`. Any other kind is the browser's own. */
function detailOf(error: Error): string {
  const cause = error.name === 'Error' ? error.message : UNREACHABLE;
  return describeFailedRequest(error, `The answer was interrupted. ${cause}`);
}

export function Conversation({
  question: first,
  storyId,
  entityId,
  articleId,
  sourceIds,
  kind,
  after = [],
  scope,
  children,
}: Props): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const typed = useRef('');
  const { messages, sendMessage, stop, status, error } = useChat<AskMessage>({
    transport,
    onError() {
      const box = form.current?.elements.namedItem('q') as HTMLInputElement;
      box.value ||= typed.current;
    },
  });
  const ids = [...after, ...messages.flatMap((message) => partsOf(message).answer?.id ?? [])];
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
    const isAsGiven = !scope || (first && messages.length === 0);
    const unchosen = isAsGiven ? sourceIds : undefined;
    typed.current = question;
    void sendMessage(
      { text: question },
      {
        body: {
          question,
          storyId,
          entityId,
          articleIds: articleId && [articleId],
          kind: messages.length === 0 ? kind : undefined,
          after: ids.at(-1),
          from: from || undefined,
          to: to || undefined,
          sourceIds: source ? [source] : unchosen,
        },
      },
    );
    (event.currentTarget.elements.namedItem('q') as HTMLInputElement).value = '';
  }

  useEffect(() => {
    if (!first) return;
    form.current?.requestSubmit();
    // Coming back to this page from a citation should not ask again.
    history.replaceState(null, '', hrefWith('/ask', { story: storyId, entity: entityId, article: articleId }));
  }, [first, storyId, entityId, articleId]);

  // The address holds the whole conversation, so that Back brings it back. A permalink holds one answer.
  const address =
    ids.length > after.length && hrefWith(`/ask/${ids.at(-1)}`, { after: ids.slice(-1 - EARLIER_SHOWN, -1).join() });
  useEffect(() => {
    if (address) History.prototype.replaceState.call(history, history.state, '', address);
  }, [address]);

  const following = messages.length > 0 || after.length > 0;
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
        {scope}{' '}
      </form>
      {following && (
        <a className="link tap text-sm" href="/ask">
          New question
        </a>
      )}
      {messages.length === 0 && children}
    </div>
  );
}
