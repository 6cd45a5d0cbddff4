import type { Field } from '@/lib/capabilities/fields';
import { uniqueBy } from '@/lib/core/collections';
import { isNarrowed } from '@/lib/search/scope';
import { pattern, type Span } from '@/lib/text/patterns';
import { oneLine } from '@/lib/text/strings';
import type { Supported } from '../answer';
import { bestSentences } from '../best-sentences';
import { tellingTerms } from '../everyday-words';
import { approvedLines } from '../from-table';
import { type Evidence, gatherEvidence, PASSAGES_READ } from '../gather-evidence';
import type { Plan } from '../plan';
import type { Answerer } from './answerer';
import { factFrom } from './fact';

const USUAL_FIELDS: Field[] = ['context_window', 'input_price', 'output_price', 'parameters', 'license'];
const [MOST_SIDES, MOST_ASPECTS] = [3, 2];
const CHARACTERS = 1100;
const JOINERS = pattern`\b(?:vs|versus|compared?|comparison|stacks? up|differ\w*|between|against|how|which|higher|lower|better|worse|with|or|than|does|do|is|on|to)\b`;

/** The things compared: known models, or else known organisations, or else the runs of names on either side. */
function sidesOf({ entities, topic }: Plan, { names }: Evidence): Span[] {
  const known = ['model', 'organisation']
    .map((kind) => entities.filter((entity) => entity.kind === kind))
    .find(({ length }) => length > 1);
  const runs: Span[] = [];
  for (const { start, end, after } of names) runs.push({ start: (after && runs.pop()?.start) ?? start, end });
  return (
    known ?? runs.filter(({ start }, place) => place < 2 || !/\b(?:on|in|at|for) $/.test(topic.slice(0, start)))
  ).slice(0, MOST_SIDES);
}

/** A table of approved values, then what reports say of each side. */
export const answerComparison: Answerer = async (context, plan, scope) => {
  const whole = await gatherEvidence(context, plan, scope);
  const sides = sidesOf(plan, whole);
  if (sides.length < 2) return factFrom(context, plan, scope, whole);

  const rest = sides
    .reduceRight((text, { start, end }) => `${text.slice(0, start)} ${text.slice(end)}`, plan.topic)
    .replace(new RegExp(JOINERS, 'gi'), ' ');
  const aspects = rest
    .split(/\band\b|,/)
    .map((part) => oneLine(part.replace(/[?:]/g, ' ')))
    .filter((part) => tellingTerms(part).length > 0)
    .slice(0, MOST_ASPECTS);
  const parts: Evidence[] = [];
  for (const { start, end } of sides)
    for (const aspect of aspects.length > 0 ? aspects : [''])
      parts.push(
        await gatherEvidence(
          context,
          { topic: `${plan.topic.slice(start, end)} ${aspect}`, wantsLatest: false },
          scope,
        ),
      );
  const approved = isNarrowed(scope)
    ? []
    : await approvedLines(context.db, plan, plan.fields.length > 0 || aspects.length > 0 ? plan.fields : USUAL_FIELDS);
  const found = parts.filter(({ covered }) => covered);
  const passages = uniqueBy(
    found.flatMap((part) => part.passages.slice(0, Math.ceil(PASSAGES_READ / found.length))),
    ({ id }) => id,
  );

  async function quotes(): Promise<Supported[]> {
    const each: Supported[][] = [];
    for (const part of found)
      each.push(
        await bestSentences(context, part, {
          share: 1 / found.length,
          room: CHARACTERS / found.length,
          wantsFigure: aspects.length > 0,
        }),
      );
    return uniqueBy(each.flat(), ({ text }) => text);
  }
  // Half a comparison would pass for a whole one.
  const covered = (whole.mentionsAll && found.length > 0) || approved.length > 0;
  return { covered, approved, quotes, passages: passages.length > 0 ? passages : whole.passages };
};
