import { isoDay, shift } from '@/lib/core/time';
import { instructions } from '@/lib/guard/instructions';
import type { UntrustedDocument } from '@/lib/guard/prompt';
import { shorten } from '@/lib/text/strings';
import { asOutsider, asSanitized } from '@/lib/trust/sanitize-content';
import { namedTerms } from '@/lib/writing/leaning';
import { numberPassages } from '@/lib/writing/number-passages';
import { asPlainText } from '@/lib/writing/render';
import { MAX_OUTPUT_TOKENS, type WritingTask } from '@/lib/writing/write';
import type { Answer } from './answer';
import type { Findings } from './findings';
import type { Plan } from './plan';

export interface Turn {
  question: string;
  earlier: Answer | null;
  signal?: AbortSignal;
}

const ASK = instructions`
You answer an analyst's question from numbered news passages. The last document, labelled "question", is what to answer. The one labelled "setting" gives today's date, the period meant and the form wanted.
Use only what the passages say, and keep to their names, numbers and hedges. Take care that a figure belongs to the company or model that you give it to.
Open with one sentence that gives the bottom line. If the question assumes something that the passages contradict, open by saying what they report instead.
A fact needs no more than two sentences. For other forms, go on in simple Markdown: short paragraphs, a list with "- ", or a table with its subjects in the first column and a short value in each cell. Leave a cell empty if no passage gives its value.
Make one claim to a sentence, name its subject, and let the list or table carry any comparison. Where passages disagree, give each with its publisher.
End every sentence and every cell with the number of the passage that supports it, like this: [1]. For a total or a difference, state each figure that it uses too, and cite all their passages.
Use a heading only in a long answer, and only a name or words of the question. Use no links or preamble.
For each part of the question that no passage answers, end with a line "NOT_FOUND: " and that part in the question's own words.
If no passage answers any of it, reply with exactly NOT_COVERED.`;

const LONGEST_EARLIER_ANSWER = 2000;

/** Dates and codes only. */
function settingOf({ kind, period, scope, wantsSummary }: Plan): UntrustedDocument {
  const { from, to } = { ...scope, ...period };
  const lines = [
    `Today: ${isoDay(new Date())}`,
    `Period: ${from ? isoDay(from) : 'any time'} to ${to ? isoDay(shift(to, -1)) : 'today'}`,
    `Form: ${wantsSummary ? 'a summary of this one article, as a lead and a list of three to seven points' : kind}`,
  ];
  return { label: 'setting', text: asSanitized(lines.join('\n')) };
}

export function documentsOfTurn({ question, earlier }: Turn, plan: Plan): UntrustedDocument[] {
  const before: UntrustedDocument[] = earlier
    ? [
        { label: 'earlier-question', text: asOutsider(earlier.question) },
        { label: 'earlier-answer', text: shorten(asOutsider(asPlainText(earlier.sentences)), LONGEST_EARLIER_ANSWER) },
      ]
    : [];
  return [settingOf(plan), ...before, { label: 'question', text: asOutsider(question) }];
}

export function taskOfAnswering(turn: Turn, { plan, evidence: ranked }: Findings, characters: number): WritingTask {
  const { documents, ...numbered } = numberPassages(ranked, documentsOfTurn(turn, plan), characters);
  return {
    ...numbered,
    prompt: { feature: 'ask', instructions: ASK, documents, maxOutputTokens: MAX_OUTPUT_TOKENS },
    asked: `${turn.question} ${plan.topic}`,
    subject: plan.names.flatMap(({ name }) => namedTerms(name)),
    urgency: 'person',
    signal: turn.signal,
  };
}
