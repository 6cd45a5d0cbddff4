import { useRef, useState } from 'react';
import type { CheckedSentence } from '@/lib/drafts/draft';
import { JSON_LINES } from '@/lib/web/json-lines';
import { describeFailedRequest, request } from '../forms/request';
import { keepCheck } from './kept-check';
import type { CheckProgress } from './progress';

async function* linesOf(body: NonNullable<Response['body']>): AsyncGenerator<string> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + piece.value).split('\n');
    rest = lines.pop() ?? '';
    yield* lines;
  }
}

/** Sends a draft to be checked, and holds the sentences that have come back so far. */
export function useCheck(): { progress: CheckProgress | null; start(draft: string): Promise<void>; stop(): void } {
  const [progress, setProgress] = useState<CheckProgress | null>(null);
  const underWay = useRef<AbortController>(null);

  async function start(draft: string): Promise<void> {
    const { signal } = (underWay.current = new AbortController());
    let now: CheckProgress = { draft, sentences: [], running: true };
    function update(change: Partial<CheckProgress>): void {
      now = { ...now, ...change };
      setProgress(now);
      keepCheck(now);
    }
    update({});
    try {
      const reply = await request('/api/v1/check', {
        method: 'POST',
        headers: { accept: JSON_LINES },
        body: JSON.stringify({ text: draft }),
        signal,
      });
      if (!reply.body) throw new Error('The reply is empty.');
      for await (const line of linesOf(reply.body)) {
        const value: CheckedSentence | { total: number } = JSON.parse(line);
        update('total' in value ? value : { sentences: [...now.sentences, value] });
      }
    } catch (error) {
      if (!signal.aborted)
        update({ error: describeFailedRequest(error, 'The check was interrupted. Your draft is still above.') });
    } finally {
      update({ running: false });
      keepCheck.flush();
    }
  }
  return { progress, start, stop: () => underWay.current?.abort() };
}
