// A real chat model at work: `npm run bench -- endpoint FOLDER`, with the folder of a fortnight (docs/quality.md) and the
// chat model's usual settings. BENCH_QUESTIONS and BENCH_ARTICLES keep a slow model's run short.
import { maxBy, pick, pickBy } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import { shareHeld } from '@/lib/text/terms';
import { DEFAULT_MODELS } from '@/tests/support/default-models';
import { type Desk, onDesk } from './quality/desk';
import { reportFacts } from './quality/facts';
import { type Question, reportAnswers } from './quality/questions';
import { holds, reportAverage, rowsOf } from './quality/scores';
import { report } from './support/measure';

type Row = Record<'url' | 'title' | 'text' | 'publisher' | 'kind', string>;

const [folder = ''] = process.argv.slice(2);
const CHAT_SETTINGS = pickBy(process.env, (_, name) =>
  /^(?:OPENAI_|BROADSHEET_(?:CHAT_MODEL|PROMPT_CHARACTERS|MODEL_TIMEOUT|REASONING_EFFORT)$)/.test(String(name)),
);

/** So many, evenly spaced. */
function sampleOf<T>(all: T[], wanted: string | undefined): T[] {
  const step = Math.max(1, Math.floor(all.length / Number(wanted ?? all.length)));
  return all.filter((_, place) => place % step === 0).slice(0, Number(wanted ?? all.length));
}

/** The press that the questions need, and more besides. All of it is dated today, so that it is on the front page. */
function articlesFor(questions: Question[]): object[] {
  const rows = rowsOf<Row>(folder, 'articles.jsonl').filter(({ kind }) => kind === 'press');
  const wordsOf = ({ title, text }: Row): string => `${title} ${text}`;
  const needed = questions.flatMap(({ question, needs = [] }) =>
    needs.flatMap((point) => {
      const making = rows.filter((row) => point.some((wording) => holds(wordsOf(row), wording)));
      return maxBy(making, (row) => shareHeld(question, wordsOf(row))) ?? [];
    }),
  );
  return [...new Set([...needed, ...sampleOf(rows, process.env.BENCH_ARTICLES)])].map((row) =>
    pick(row, ['url', 'title', 'text', 'publisher']),
  );
}

/** No measure tells whether a summary is worth sending, so they are printed to be read. */
async function reportSummaries(desk: Desk): Promise<void> {
  const stories = await desk.all<{ title: string; note: string | null }>('/headlines');
  for (const { title, note } of stories) if (note) report(title, note);
  reportAverage('top stories with a summary', stories, ({ note }) => Boolean(note));
}

async function reportCalls(desk: Desk): Promise<void> {
  const calls = await desk.all<{ feature: string; outcome: string }>('/audit');
  for (const [feature, some] of groupBy(calls, (call) => call.feature)) {
    const outcomes = [...groupBy(some, ({ outcome }) => outcome)].map(
      ([outcome, { length }]) => `${length} ${outcome}`,
    );
    report(`calls for ${feature}`, outcomes.join(', '));
  }
}

if (!folder || !CHAT_SETTINGS.BROADSHEET_CHAT_MODEL) console.log('Skipped: name a fortnight, and set a chat model.');
else {
  const questions = sampleOf(rowsOf<Question>(folder, 'questions.jsonl'), process.env.BENCH_QUESTIONS);
  for (const [name, settings] of Object.entries({ 'No chat model': {}, 'The chat model': CHAT_SETTINGS })) {
    console.log(`\n### ${name}`);
    await onDesk({ ...DEFAULT_MODELS, BROADSHEET_LARGE_ENTAILMENT_MODEL: '', ...settings }, async (desk) => {
      await desk.load(articlesFor(questions));
      await reportFacts(desk, 'facts', rowsOf(folder, 'facts.jsonl'), ({ field }) => field !== 'release_date');
      await reportSummaries(desk);
      await reportAnswers(desk, questions);
      await reportCalls(desk);
    });
  }
}
