import { type Features, type LinearModel, softmax } from '@/lib/fitted/linear-model';

export interface Example {
  features: Features;
  label: string;
  /** How much it counts. By default, 1. */
  weight?: number;
}

export interface FitOptions {
  /** How hard the weights are pulled towards 0, for the whole set. */
  penalty: number;
  /** A feature of fewer examples than this is left out. */
  fewestExamples?: number;
}

const STEPS = 400;
const RATE = 0.1;

function commonFeatures(examples: readonly Example[], fewest: number): string[] {
  const counts = new Map<string, number>();
  for (const { features } of examples)
    for (const name of features.keys()) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts.keys()].filter((name) => (counts.get(name) ?? 0) >= fewest).sort();
}

/** Minimises with Adam over the whole set. Nothing is random, so the same examples give the same weights. */
function minimise(size: number, gradientAt: (point: Float64Array) => Float64Array): Float64Array {
  const point = new Float64Array(size);
  const momentum = new Float64Array(size);
  const spread = new Float64Array(size);
  for (let step = 1; step <= STEPS; step += 1) {
    const rate = (RATE * Math.sqrt(1 - 0.99 ** step)) / (1 - 0.9 ** step);
    gradientAt(point).forEach((slope, at) => {
      const mean = (momentum[at] = 0.9 * (momentum[at] ?? 0) + 0.1 * slope);
      const square = (spread[at] = 0.99 * (spread[at] ?? 0) + 0.01 * slope * slope);
      point[at] = (point[at] ?? 0) - (rate * mean) / (Math.sqrt(square) + 1e-8);
    });
  }
  return point;
}

/** An example, with each of its features as the place of that feature's weights and a value. */
interface Row {
  truth: number;
  weight: number;
  offsets: Int32Array;
  values: Float64Array;
}

/** Nearly all of a fit's time is spent here, so it keeps to plain loops. */
function addSlopes(gradient: Float64Array, point: Float64Array, row: Row, labels: number): void {
  const { truth, weight, offsets, values } = row;
  const scores: number[] = [];
  for (let label = 0; label < labels; label += 1) {
    let score = 0;
    for (let cell = 0; cell < offsets.length; cell += 1)
      score += (point[(offsets[cell] as number) + label] as number) * (values[cell] as number);
    scores.push(score);
  }
  const chances = softmax(scores);
  for (let label = 0; label < labels; label += 1) {
    const error = weight * ((chances[label] as number) - Number(label === truth));
    for (let cell = 0; cell < offsets.length; cell += 1) {
      const at = (offsets[cell] as number) + label;
      gradient[at] = (gradient[at] as number) + error * (values[cell] as number);
    }
  }
}

export function fitLinearModel(examples: readonly Example[], { penalty, fewestExamples = 1 }: FitOptions): LinearModel {
  const labels = [...new Set(examples.map(({ label }) => label))].sort();
  const names = commonFeatures(examples, fewestExamples);
  // The first row of weights is the bias.
  const offsets = new Map(names.map((name, place) => [name, (place + 1) * labels.length]));
  const rows = examples.map(({ features, label, weight = 1 }): Row => {
    const given = [...features].filter(([name]) => offsets.has(name));
    return {
      truth: labels.indexOf(label),
      weight,
      offsets: Int32Array.from([0, ...given.map(([name]) => offsets.get(name) ?? 0)]),
      values: Float64Array.from([1, ...given.map(([, value]) => value)]),
    };
  });

  const fitted = minimise((names.length + 1) * labels.length, (point) => {
    const gradient = point.map((weight, at) => (at < labels.length ? 0 : penalty * weight));
    for (const row of rows) addSlopes(gradient, point, row, labels.length);
    return gradient;
  });

  const rowAt = (offset: number): number[] =>
    Array.from(fitted.subarray(offset, offset + labels.length), (weight) => Number(weight.toFixed(2)));
  return {
    labels,
    bias: rowAt(0),
    weights: Object.fromEntries([...offsets].map(([name, offset]) => [name, rowAt(offset)])),
  };
}
