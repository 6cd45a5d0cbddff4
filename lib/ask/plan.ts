import { type Field, FIELD_NAMES } from '@/lib/capabilities/fields';
import { uniqueBy } from '@/lib/core/collections';
import type { Db } from '@/lib/db/client';
import { findNamed, type Named } from '@/lib/entities/find-mentions';
import { pattern } from '@/lib/text/patterns';
import { readPeriod, type TimedQuestion } from '@/lib/text/periods';
import { oneLine } from '@/lib/text/strings';
import { termsOf } from '@/lib/text/terms';
import { tellingTerms } from './everyday-words';
import { tableQueryOf } from './from-table';
import type { Kind } from './kinds/kinds';

/** What is asked. Code makes it, from the question's own words. */
export interface Plan extends TimedQuestion {
  kind: Kind;
  /** The topic without the words that only say which kind of answer is wanted. */
  subject: string;
  entities: Named[];
  /** The columns of the table that it asks about. */
  fields: Field[];
}

/** The first that matches decides. */
const SIGNS: [Kind, RegExp][] = [
  [
    'timeline',
    pattern`\b(?:time-?line|chronolog\w+|unfold\w*|history of|story so far|sequence of events|(?:walk|take) me through|step by step|what happened when|(?:until|till|up to) (?:now|today)|over time)\b|
    ^how (?:did|has|have)\b(?=.*\b(?:evolved?|developed|develop\W*$|progress(?:ed)?|play(?:ed)? out|go(?:ne)? from|escalated?|over time))`,
  ],
  [
    'compare',
    pattern`\b(?:vs|versus|compare[ds]?|comparison|stacks? up|differences? between|differs?)\b|^(?:which|who|is|does|did)\b(?=.*\w(?:er|ore)\b.* (?:or|than) )|(?<=\S or .*)\b(?:which|on)\b`,
  ],
  [
    'latest',
    pattern`\b(?:the )?latest(?: (?:news|developments?|updates?))?(?: (?:on|with|from|about|in|at|for|regarding)\b|\W*$)|\b(?:what['’]?s|what is|anything) new\b|
    \b(?:any|recent) (?:news|updates?|developments)\b|^(?:news|updates?) (?:on|about)\b|\bwhere (?:do things|does(?= .* stand))|\b(?:going on|happening) (?:with|at)\b|\bbeen up to\b`,
  ],
  [
    'overview',
    pattern`\bwhat(?:['’]s| has| is)?(?: been)? (?:happened|happening|going on)\b|\b(?:catch|fill|brief) me\b|\bwhat did I miss\b|
    \b(?:overview|recap|round-?up|rundown|summary of|summari[sz]e|sum up)\b|\b(?:top|main|big|biggest|major|key|important)\b(?=.* (?:stories|news|headlines|developments|themes)\b)|\b(?:news|headlines) (?=this|last|today|from the|of the|in the)`,
  ],
  [
    'list',
    pattern`^(?:list|name (?:all|the|some)|any)\b|^(?:what|which)\b(?=(?: \S+){0,4}? (?:did|has|have)\b.* (?:announce|launch|release|ship|unveil)(?:d|ed|ped)?\b(?! (?:its|the|a|for|about|at|as)\b))`,
  ],
];
/** With a period, these ask for several things. Without one, they ask for a fact. */
const SEVERAL = pattern`^(?:(?:which|what)(?: [\w-]+){0,6}? (?!(?:is|was|does|has|its)\b)\w+s (?:\w+ed|came|got|went|have|has|had|did|were|are|from)\b|who(?:['’]s| has| have)? (?:\w+ed|got)\b)`;
const FILLER = pattern`\b(?:what['’]?s|news|stories|headlines|developments?|updates?|latest|new|top|main|big(?:gest)?|major|important|key|points|things|stand|up|give|show|list|AI|going|been|happen\w*|world|lately|(?:came|come) out|announce(?:d|ments?)?)\b`;

const FIELD_WORDS: Partial<Record<Field, RegExp>> = {
  context_window: /\bcontext\b/i,
  max_output_tokens: /\b(?:max\w* output|output (?:limit|length))/i,
  input_price: /\b(?:pric\w+|costs?|cheap\w*|expensive|charge)\b/i,
  output_price: /\b(?:pric\w+|costs?|cheap\w*|expensive|charge)\b/i,
  parameters: /\b(?:param(?:eter)?s?|how (?:big|large) is)\b/i,
  license: /\blicen[cs]/i,
  open_weights: /\bopen[- ](?:weights?|source)/i,
  knowledge_cutoff: /\bcut-?off\b/i,
  release_date: /\brelease date|^when .* (?:released?|come out|launch(?:ed)?)\b/i,
  developer: /\bwho (?:made|makes|built|developed|trained)\b|\bdeveloper\b/i,
  input_modalities: /\b(?:modalit|multimodal)/i,
  tool_use: /\b(?:tool (?:use|calling)|function calling)/i,
  benchmark: /\b(?:scores?|benchmarks?)\b/i,
};

const everywhere = (words: RegExp): RegExp => new RegExp(words.source, 'gi');

/** `chosen` is the kind that the reader picked, if they did. */
export async function planOf(db: Db, question: string, chosen?: Kind, now = new Date()): Promise<Plan> {
  const timed = readPeriod(question, now);
  const asked = oneLine(question);
  const [signed, sign] = SIGNS.find(([, words]) => words.test(asked)) ?? [];
  const subject = oneLine(
    (sign ? timed.topic.replace(everywhere(sign), ' ') : timed.topic).replace(everywhere(FILLER), ' '),
  );
  const [entities = []] = await findNamed(db, [timed.topic], { anyCase: true });
  // "Why?" and "Who is it?" have no subject either, but do not ask for the news.
  const asksForNews =
    tellingTerms(subject).length === 0 &&
    (termsOf(timed.topic).length > 0 || timed.wantsLatest || timed.period !== null);
  const isList =
    ((timed.period || timed.wantsLatest) && SEVERAL.test(asked) && !/\b(?:latest|newest)\b/i.test(asked)) ||
    tableQueryOf(asked) !== null;
  const kind = chosen ?? (asksForNews ? 'overview' : (signed ?? (isList ? 'list' : 'fact')));
  return {
    ...timed,
    kind,
    subject,
    entities: uniqueBy(entities, ({ id }) => id),
    fields: FIELD_NAMES.filter((field) => FIELD_WORDS[field]?.test(asked)),
  };
}
