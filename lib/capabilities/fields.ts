/** What can be known of an AI model. `kind` decides how a value is parsed, checked and shown. */
export const FIELDS = {
  developer: { label: 'Developer', kind: 'text' },
  release_date: { label: 'Released', kind: 'date' },
  context_window: { label: 'Context window', kind: 'count' },
  max_output_tokens: { label: 'Maximum output', kind: 'count' },
  input_price: { label: 'Input price', kind: 'price' },
  output_price: { label: 'Output price', kind: 'price' },
  parameters: { label: 'Parameters', kind: 'count' },
  license: { label: 'Licence', kind: 'license' },
  open_weights: { label: 'Open weights', kind: 'boolean' },
  knowledge_cutoff: { label: 'Knowledge cutoff', kind: 'date' },
  input_modalities: { label: 'Takes', kind: 'modalities' },
  output_modalities: { label: 'Gives', kind: 'modalities' },
  tool_use: { label: 'Tool use', kind: 'boolean' },
  reasoning: { label: 'Reasoning', kind: 'boolean' },
  benchmark: { label: 'Benchmark', kind: 'score' },
} as const;

export type Field = keyof typeof FIELDS;
export const FIELD_NAMES = Object.keys(FIELDS) as [Field, ...Field[]];

/** A price is US dollars per million tokens. A date is ISO, to the month or the day. */
export type Value = number | string | boolean | string[];

export const MAX_LENGTHS = { model: 80, qualifier: 60, value: 100, quote: 500 };

/** What a model, a rule or a reviewer claims, before it has been checked. */
export interface Claim {
  model: string;
  field: Field;
  /** Empty for the standard value; otherwise the benchmark, price tier or reseller. */
  qualifier: string;
  value: string;
  quote: string;
}

/** A claim that its article bears out. The quote is an exact slice of the article's title or text. */
export type Fact = Omit<Claim, 'value'> & { value: Value };

export interface ArticleText {
  title: string;
  text: string;
}
