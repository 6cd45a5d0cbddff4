import { mapValues, round, sum, sumBy } from 'es-toolkit';
import { groupBy } from '@/lib/core/collections';
import type { LinearModel } from '@/lib/fitted/linear-model';
import { sectionFeatures } from '@/lib/headlines/section-features';
import { type Example, fitLinearModel } from './fit-linear-model';
import type { LabelledItem } from './labelled-news';

// With a few weeks to learn from, a regression and plain counts (naive Bayes) err differently, and their blend is right
// more often than either.
const REGRESSION_SHARE = 0.6;
const COUNTS_SHARE = 0.35;
/** A feature is counted as if this much more of it had been spread over all sections, so that a rare one says little. */
const SMOOTHING = 0.6;

/** Each event counts once, or the names in the week's biggest story would be learned as signs of its section. */
function examplesOf(items: LabelledItem[]): Required<Example>[] {
  return [...groupBy(items, ({ story }) => story).values()].flatMap((reports) =>
    reports.map((item) => ({
      features: sectionFeatures(item),
      label: item.section === 'not-ai' ? 'other' : item.section,
      weight: 1 / reports.length,
    })),
  );
}

/** For each of the model's features, how much of it each label has. */
function amountsByLabel({ labels, weights }: LinearModel, examples: Required<Example>[]): Map<string, number[]> {
  const amounts = new Map(Object.keys(weights).map((name) => [name, labels.map(() => 0)]));
  for (const { features, label, weight } of examples) {
    const place = labels.indexOf(label);
    for (const [name, value] of features) {
      const row = amounts.get(name);
      if (row) row[place] = (row[place] ?? 0) + weight * value;
    }
  }
  return amounts;
}

export function fitSections(items: LabelledItem[]): LinearModel {
  const examples = examplesOf(items);
  const model = fitLinearModel(examples, { penalty: 0.1, fewestExamples: 2 });
  const amounts = amountsByLabel(model, examples);
  const totals = model.labels.map((_, label) => sumBy([...amounts.values()], (row) => row[label] ?? 0));

  /** The logarithm of how much more of a feature a label has than its share of all features. */
  function lift(name: string, label: number): number {
    const row = amounts.get(name) ?? [];
    const usualShare = (totals[label] ?? 0) / sum(totals);
    const share = ((row[label] ?? 0) + SMOOTHING * usualShare) / (sum(row) + SMOOTHING);
    return Math.log(share / usualShare);
  }

  return {
    labels: model.labels,
    bias: model.bias.map((bias) => round(REGRESSION_SHARE * bias, 2)),
    weights: mapValues(model.weights, (row, name) =>
      row.map((weight, label) => round(REGRESSION_SHARE * weight + COUNTS_SHARE * lift(name, label), 2)),
    ),
  };
}
