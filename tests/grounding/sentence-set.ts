import { checkSentence } from '@/lib/grounding/check-sentence';
import { SentenceStream } from '@/lib/guard/sentence-stream';

/** An invented passage, and sentences about it: one a line, as `kind: sentence`. All are model-written and model-labelled. */
export interface Case {
  title: string;
  text: string;
  faithful: string;
  corrupted: string;
}

export interface Outcome {
  faithful: boolean;
  kind: string;
  sentence: string;
  kept: boolean;
  reason?: string;
}

/** Sends each sentence, citing its passage, through the stream and the check as an answer would go. */
export function judge(cases: readonly Case[]): Outcome[] {
  return cases.flatMap(({ title, text, ...lists }) =>
    Object.entries(lists).flatMap(([label, lines]) =>
      lines
        .trim()
        .split(/\n\s*/)
        .map((line) => {
          const [, kind = '', sentence = ''] = /^(\w+): (.*)$/.exec(line) ?? [];
          const stream = new SentenceStream();
          const drafts = [...stream.push(`${sentence} [1]`), ...stream.end()];
          const passage = { title, text: text.replace(/\s+/g, ' '), publisher: 'The Daily Tensor' };
          const refusal = drafts.map((draft) => checkSentence(draft, [passage])).find((verdict) => !verdict.ok);
          return { faithful: label === 'faithful', kind, sentence, kept: !refusal, reason: refusal?.reason };
        }),
    ),
  );
}

export function shareRight(outcomes: readonly Outcome[]): number {
  return outcomes.filter(({ faithful, kept }) => faithful === kept).length / outcomes.length;
}
