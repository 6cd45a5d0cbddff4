import { uniqBy } from 'es-toolkit';
import type { SearchContext } from '@/lib/search/embedder';
import { FOR_NEWS, FOR_SUBJECTS } from '@/lib/search/score';
import type { Name } from '@/lib/text/names/read-names';
import { foldText } from '@/lib/text/terms';
import type { Quotes } from './candidates';
import type { Evidence } from '@/lib/writing/evidence';
import { type FromTable, fromTable } from './from-table';
import { type Found, gather, takeTurns, topStories, wholeArticle } from './gather';
import { gatherLatest } from './gather-latest';
import type { Plan } from './plan';
import { quoteFact } from './quote-fact';
import { quoteAll, quoteStories } from './quote-stories';
import { quoteSummary } from './quote-summary';
import { lacksYear, unknownNames } from './unknown-names';

export interface Findings {
  plan: Plan;
  found: Found[];
  /** Those of `found` that belong whatever they say: the top stories, or the latest on the subject. */
  belonging: Found[];
  /** Approved values, and then what was found. */
  evidence: Evidence[];
  /** The archive lacks something that the question names, so what was found can only be near the answer. */
  isLacking: boolean;
  view: FromTable['view'];
  /** The question's period held nothing on its subject, so all dates were searched. */
  isWidened: boolean;
}

const NOTHING_FOUND = { found: [], belonging: [], evidence: [], isLacking: false, isWidened: false };

export async function findingsFor(context: SearchContext, plan: Plan): Promise<Findings> {
  const { db } = context;
  const { names } = plan;
  const { evidence: approved, view } = await fromTable(db, plan);
  if (view?.isWholeAnswer) return { ...NOTHING_FOUND, plan, view };

  // A chat model's search may word a name as the archive does: "the EU" for "Brussels". A version has no other wording.
  const isKeptTo = ({ name }: Name): boolean =>
    /\d/.test(name) ||
    plan.sides.length > 0 ||
    plan.searches.every((search) => search === plan.didYouMean || foldText(search).includes(foldText(name)));

  async function within(period: Plan['period']): Promise<Findings> {
    const scope = { ...plan.scope, ...period };
    const searched = await gather(context, plan.searches, scope, plan.kind === 'fact' ? FOR_SUBJECTS : FOR_NEWS);
    const latest = plan.kind === 'latest' && plan.searches.length > 0 ? await gatherLatest(context, plan, scope) : [];
    const top = plan.wantsTopStories ? await topStories(context, scope) : [];
    const whole = plan.wantsWholeArticle && searched[0] ? await wholeArticle(db, searched[0]) : [];
    // A small model asks for the top stories too readily, so they must not crowd out what was searched for.
    const found = uniqBy(
      [...whole, ...takeTurns([top, [...latest, ...searched]])],
      ({ revisionId, text }) => revisionId + text,
    );
    const evidence = [...approved, ...found];
    const unknown = await unknownNames(db, names.filter(isKeptTo), evidence);
    // One stranger makes a question of fact another question, and half a comparison would pass for a whole one.
    const isExact = plan.kind === 'fact' || plan.kind === 'compare';
    const isLacking =
      top.length > 0 || view?.filter
        ? false
        : isExact
          ? unknown.length > 0 || lacksYear(plan.topic, evidence)
          : unknown.length > 0 && unknown.length === names.length;
    const belonging = top.length > 0 ? top : latest;
    return { plan, view, found, belonging, evidence, isLacking, isWidened: period !== plan.period };
  }
  const inPeriod = await within(plan.period);
  const isEmpty = inPeriod.isLacking || inPeriod.evidence.length === 0;
  return isEmpty && plan.period && (plan.kind === 'fact' || plan.isPeriodGuessed) ? within(null) : inPeriod;
}

async function quoteSides({ models }: SearchContext, { plan, evidence }: Findings): Promise<Quotes | null> {
  const eachSide: Quotes[] = [];
  for (const side of plan.sides) eachSide.push(await quoteFact(models, { ...side, wantsLatest: false }, evidence));
  if (eachSide.length === 0 || eachSide.some(({ lines }) => lines.length === 0)) return null;
  const lines = uniqBy(
    eachSide.flatMap((side) => side.lines),
    ({ text }) => text,
  );
  return { lines, nearest: lines, chosenBy: eachSide.find(({ chosenBy }) => chosenBy)?.chosenBy };
}

async function quoteByKind(context: SearchContext, findings: Findings): Promise<Quotes> {
  const { plan, found, belonging, evidence } = findings;
  if (plan.wantsSummary) return quoteSummary(found);
  if (plan.kind === 'fact') return quoteFact(context.models, plan, evidence);
  if (belonging.length > 0) return quoteAll(plan, belonging);
  return (await quoteSides(context, findings)) ?? quoteStories(context.models, plan, found);
}

/** The answer in the sources' own words, if one is sure enough, and the quotes that are nearest to one. */
export async function quote(context: SearchContext, findings: Findings): Promise<Quotes> {
  const { plan, isLacking } = findings;
  if (!isLacking) return quoteByKind(context, findings);
  const meant = { ...plan, topic: plan.didYouMean ?? plan.topic, names: [], sides: [] };
  return { ...(await quoteByKind(context, { ...findings, plan: meant })), lines: [] };
}
