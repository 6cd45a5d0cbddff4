/** Decisions are append-only, so their reasons are codes: there can be nothing in them to erase. */
export const REASONS = {
  wrong_value: 'Wrong value',
  wrong_model: 'Wrong model',
  not_a_fact: 'Rumour or not stated',
  unreliable: 'Unreliable source',
  outdated: 'Out of date',
} as const;

export type Reason = keyof typeof REASONS;
