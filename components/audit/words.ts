export const FEATURE_WORDS: Record<string, string> = {
  plan: 'Plans',
  ask: 'Answers',
  mend: 'Restated sentences',
  summary: 'Parts of long reports',
  note: "Stories' summaries",
  extraction: 'Facts',
  embedding: 'Embeddings',
  test: 'Tests',
};

export const OUTCOME_WORDS: Record<string, string> = {
  ok: 'Used',
  rejected: 'Rejected',
  failed: 'Failed',
  timed_out: 'Timed out',
  cancelled: 'Cancelled',
  unfinished: 'Unfinished',
};

export const secondsOf = (milliseconds: number | null): string =>
  milliseconds === null ? '–' : `${(milliseconds / 1000).toFixed(2)} s`;
