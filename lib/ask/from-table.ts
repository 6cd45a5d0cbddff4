import { uniq } from 'es-toolkit';
import { type ApprovedFact, knownModels } from '@/lib/capabilities/approved-facts';
import { type Field, FIELDS } from '@/lib/capabilities/fields';
import { showField, showValue } from '@/lib/capabilities/show-value';
import { type StatedFact, stateFacts } from '@/lib/capabilities/stated-facts';
import { countModels, standard, tablePage, type TableQuery } from '@/lib/capabilities/table';
import type { Db } from '@/lib/db/client';
import { type EntityRef, getEntity } from '@/lib/entities/entities';
import { findNamed } from '@/lib/entities/find-mentions';
import { isNarrowed } from '@/lib/search/scope';
import { termsOf } from '@/lib/text/terms';
import { asOutsider } from '@/lib/trust/sanitize-content';
import type { Supported } from '@/lib/writing/cite';
import type { Evidence } from '@/lib/writing/evidence';
import type { Plan } from './plan';
import { fieldsIn, tableQueryOf } from './table-question';

export interface FromTable {
  /** The approved values of the models that the question names. */
  evidence: Evidence[];
  /** If the question asks for a view of the table: a line for each cell, and how many models were looked at. */
  view?: {
    cells: Supported[];
    modelsLookedAt: number;
    isWholeAnswer: boolean;
    filter?: TableQuery;
    labs?: EntityRef[];
  };
}

const MOST_VALUES = 24;
const MODELS_LISTED = 10;
const USUAL_FIELDS: Field[] = ['context_window', 'input_price', 'output_price', 'parameters', 'license'];

function cellOf({ fact, article, revisionId, quote }: StatedFact): Supported {
  const unit = FIELDS[fact.field].kind === 'price' ? ' per million tokens' : '';
  // The model's own paragraphs and tables are numbered from 0.
  const place = { kind: 'cell', block: -1, corner: 'Model', row: fact.model, column: showField(fact) } as const;
  return {
    text: asOutsider(showValue(fact) + unit),
    place,
    support: [{ passage: { article, revisionId }, quote }],
    isApproved: true,
  };
}

const asEvidence = (stated: StatedFact): Evidence => ({ ...stated, date: stated.fact.asOf });

async function listedModels(db: Db, plan: Plan): Promise<FromTable> {
  const { topic, period } = plan.timed;
  const [entities = []] = await findNamed(db, [topic], { anyCase: true });
  const read = tableQueryOf({ topic, period, entities });
  const query = read?.isUnderstood ? read.query : (plan.table ?? read?.query);
  if (!query) return { evidence: [] };
  const sort = query.sort as Field;
  const bounded = {
    context_window: query.context,
    input_price: query.price,
    release_date: query.releasedFrom ?? query.releasedBefore,
  };
  const fields = uniq([
    sort,
    ...(Object.keys(bounded) as (keyof typeof bounded)[]).filter((field) => bounded[field]),
    ...fieldsIn(plan.topic),
  ]);
  const models = (await tablePage(db, query, { limit: MODELS_LISTED })).filter((model) => standard(model, sort));
  const stated = await stateFacts(
    db,
    models.flatMap((model) => fields.flatMap((field) => standard(model, field) ?? [])),
  );
  if (!(read?.isUnderstood || plan.table) || stated.length === 0)
    return { evidence: stated.map((one) => ({ ...asEvidence(one), isFromOtherView: true })) };
  const cells = stated.map(cellOf);
  const labs = await Promise.all([query.lab, query.notLab].flatMap((id) => (id ? getEntity(db, id) : [])));
  const isWholeAnswer = Boolean(read?.isUnderstood);
  return {
    evidence: isWholeAnswer ? [] : stated.map((one) => ({ ...asEvidence(one), isFromOtherView: true })),
    view: { cells, modelsLookedAt: await countModels(db), isWholeAnswer, filter: query, labs },
  };
}

/** A question about some sources or one story is not put to the table. */
export async function fromTable(db: Db, plan: Plan): Promise<FromTable> {
  if (isNarrowed(plan.scope)) return { evidence: [] };
  const ids = plan.entities.filter(({ kind }) => kind === 'model').map(({ id }) => id);
  if (ids.length === 0 || plan.table) return listedModels(db, plan);

  const terms = termsOf(plan.topic);
  const asked = fieldsIn(plan.topic);
  // A benchmark, a tier or a seller counts only if the question names it.
  const isMeant = ({ qualifier }: ApprovedFact): boolean => termsOf(qualifier).every((term) => terms.includes(term));
  const isAsked = ({ field, qualifier }: ApprovedFact): boolean =>
    qualifier !== '' || (asked.length > 0 ? asked : USUAL_FIELDS).includes(field);
  const facts = (await knownModels(db, ids)).flatMap((model) => model.facts.filter(isMeant));
  const stated = await stateFacts(
    db,
    facts.toSorted((a, b) => Number(isAsked(b)) - Number(isAsked(a))).slice(0, MOST_VALUES),
  );
  const evidence = stated.map(asEvidence);
  const compared = stated.filter(({ fact }) => isAsked(fact));
  const held = uniq(compared.map(({ fact }) => fact.modelId)).length;
  if (plan.kind !== 'compare' || held < 2) return { evidence };
  return {
    evidence,
    view: { cells: compared.map(cellOf), modelsLookedAt: held, isWholeAnswer: asked.length > 0 && held === ids.length },
  };
}
