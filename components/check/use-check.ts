import { useRef, useState } from 'react';
import type { CheckedSentence } from '@/lib/drafts/draft';
import { JSON_LINES } from '@/lib/web/json-lines';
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
  const request = useRef<AbortController>(null);

  async function start(draft: string): Promise<void> {
    const { signal } = (request.current = new AbortController());
    let now: CheckProgress = { draft, sentences: [], running: true };
    function update(change: Partial<CheckProgress>): void {
      now = { ...now, ...change };
      setProgress(now);
      keepCheck(now);
    }
    update({});
    try {
      const reply = await fetch('/api/v1/check', {
        method: 'POST',
        headers: { accept: JSON_LINES },
        body: JSON.stringify({ text: draft }),
        signal,
      });
      if (!reply.ok || !reply.body) return update({ error: (await reply.json()).detail });
      for await (const line of linesOf(reply.body)) {
        const value: CheckedSentence | { total: number } = JSON.parse(line);
        update('total' in value ? value : { sentences: [...now.sentences, value] });
      }
    } catch {
      if (!signal.aborted) update({ error: 'The check was interrupted. Your draft is still above.' });
    } finally {
      update({ running: false });
      keepCheck.flush();
    }
  }
  return { progress, start, stop: () => request.current?.abort() };
}
