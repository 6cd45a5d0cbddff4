// A chat model may plan, but only by filling in typed fields. Code checks each, and runs it in the asker's own scope.
import { uniq, uniqBy } from 'es-toolkit';
import { z } from 'zod';
import { FIELD_NAMES } from '@/lib/capabilities/fields';
import { MODALITY_NAMES } from '@/lib/capabilities/rules/values/modalities';
import type { TableQuery } from '@/lib/capabilities/table';
import { DAY, shift } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import { findNamed } from '@/lib/entities/find-mentions';
import type { GuardContext } from '@/lib/guard/guard';
import { instructions } from '@/lib/guard/instructions';
import type { Prompt, UntrustedDocument } from '@/lib/guard/prompt';
import type { Period } from '@/lib/text/periods';
import { oneLine, shorten, storable } from '@/lib/text/strings';
import { sourceOf } from '@/lib/writing/evidence';
import { MAX_OUTPUT_TOKENS } from '@/lib/writing/write';
import { documentsOfTurn, type Turn } from './chat-prompts';
import type { Found } from './gather';
import { ANSWER_KINDS } from './kinds';
import type { Plan } from './plan';

const PLAN = instructions`
You plan how to answer the document labelled "question" from a news archive on AI. Do not answer it. "setting" gives today's date.
Reply with JSON. Only "searches" is needed; set any other field to null unless the question calls for it.
"searches": up to four short searches that together find all that it asks for. Word each as a headline would, and spell out any name that the question leaves to the earlier exchange.
"form": fact, latest, compare, list, timeline or overview.
"from", "to": the first and last day (YYYY-MM-DD), only if it asks what was reported in some period.
"topStories": true if it asks for the biggest news, on no subject in particular.
"wholeArticle": true if it asks about the contents of one report or paper.
"table": only if it asks which AI models rank highest or meet some bounds. It has "lab", "notLab", "openWeights", "reasoning", "takes", "leastContext", "mostInputPrice" (dollars per million tokens), "sort" and "order".
"lookAgain": true if you must see what is found before you can search for the rest. You will then be shown numbered results, and asked once more.`;

const MOST_SEARCHES = 4;
const LONGEST_SEARCH = 200;
const RESULTS_SHOWN = 8;
const RESULT_LENGTH = 400;

/** An endpoint that holds a model to the schema wants every field. One that does not may leave any out. */
const orNull = <Schema extends z.ZodType>(schema: Schema) => schema.nullable().default(null);

const tableSchema = z.strictObject({
  lab: orNull(z.string().max(80)),
  notLab: orNull(z.string().max(80)),
  openWeights: orNull(z.boolean()),
  reasoning: orNull(z.boolean()),
  takes: orNull(z.enum(MODALITY_NAMES)),
  leastContext: orNull(z.number()),
  mostInputPrice: orNull(z.number()),
  sort: z.enum(FIELD_NAMES).exclude(['benchmark']),
  order: z.enum(['asc', 'desc']),
});

const planSchema = z.strictObject({
  searches: orNull(z.array(z.string())),
  form: orNull(z.enum(ANSWER_KINDS)),
  from: orNull(z.string().max(40)),
  to: orNull(z.string().max(40)),
  topStories: orNull(z.boolean()),
  wholeArticle: orNull(z.boolean()),
  table: orNull(tableSchema),
  lookAgain: orNull(z.boolean()),
});

type ModelsPlan = z.output<typeof planSchema>;

/** Null unless it is a period that has begun. */
function periodOf({ from, to }: ModelsPlan): Period | null {
  const dayOf = (text: string | null): Date | undefined =>
    z.iso.date().safeParse(text).success ? new Date(`${text}`) : undefined;
  const first = dayOf(from);
  const last = dayOf(to);
  if (!first || first > new Date() || (last && last < first)) return null;
  return { from: first, to: last && shift(last, DAY) };
}

/** Undefined if it names a lab that the asker's desk does not know: the rows would answer another question. */
async function tableQueryOf(db: Db, table: z.output<typeof tableSchema>): Promise<TableQuery | undefined> {
  const names = [table.lab ?? '', table.notLab ?? ''].map(storable);
  const found = await findNamed(db, names, { anyCase: true });
  const [lab, notLab] = found.map((named) => named.find(({ kind }) => kind === 'organisation')?.id);
  if ((table.lab && !lab) || (table.notLab && !notLab)) return undefined;
  const yesOrNo = (wanted: boolean | null) => (wanted === null ? undefined : wanted ? 'yes' : 'no');
  const positive = (bound: number | null) => (bound !== null && bound > 0 ? bound : undefined);
  return {
    q: '',
    lab,
    notLab,
    open: yesOrNo(table.openWeights),
    reasoning: yesOrNo(table.reasoning),
    takes: table.takes ?? undefined,
    context: positive(table.leastContext),
    price: positive(table.mostInputPrice),
    sort: table.sort,
    order: table.order,
  };
}

/** What the asker chose, and a period that code has read, always stand. The question itself is always searched for. */
async function withModelsPlan(db: Db, plan: Plan, given: ModelsPlan): Promise<Plan> {
  const searches = (given.searches ?? []).map((search) => oneLine(storable(search.slice(0, LONGEST_SEARCH))));
  const kind = plan.isKindChosen ? plan.kind : (given.form ?? plan.kind);
  const isDated = plan.period ?? plan.scope.from ?? plan.scope.to;
  return {
    ...plan,
    searches: uniq([...plan.searches, ...searches.filter(Boolean).slice(0, MOST_SEARCHES)]),
    byCode: plan.byCode ?? plan,
    kind,
    // A fact may have been reported at any time.
    period: isDated || kind === 'fact' ? plan.period : periodOf(given),
    isPeriodGuessed: plan.isPeriodGuessed || !isDated,
    wantsTopStories: plan.wantsTopStories || Boolean(given.topStories),
    wantsWholeArticle: plan.wantsWholeArticle || Boolean(given.wholeArticle),
    table: (given.table && (await tableQueryOf(db, given.table))) ?? plan.table,
    looksAgain: Boolean(given.lookAgain),
  };
}

function resultsOf(found: Found[]): UntrustedDocument[] {
  return uniqBy(found, ({ article }) => article.id)
    .slice(0, RESULTS_SHOWN)
    .map((one, place) => ({
      ...sourceOf(one),
      text: shorten(one.text, RESULT_LENGTH),
      label: place + 1,
      articleId: one.article.id,
    }));
}

/** The plan with the model's choices. `found` is what its first plan found, when it has asked to look again. */
export async function planByModel(
  { db, guard }: GuardContext,
  turn: Turn,
  plan: Plan,
  found: Found[] = [],
): Promise<Plan> {
  const prompt: Prompt = {
    feature: 'plan',
    instructions: PLAN,
    documents: [...resultsOf(found), ...documentsOfTurn(turn, plan)],
    maxOutputTokens: MAX_OUTPUT_TOKENS,
  };
  const output = await guard.generate(prompt, planSchema, { signal: turn.signal });
  return output.ok ? withModelsPlan(db, plan, output.value) : plan;
}
