import type { ModelContext, ModelState, Urgency } from '@/lib/models/tasks';

/** Turns text into vectors of unit length. They only ever order search results. */
export interface Embedder {
  readonly model: string;
  /** How many passages one call of `embed` should carry. */
  readonly batchSize: number;
  state(): ModelState;
  /** Loads the model if it is not loaded, and says whether it can be used. Never throws. */
  load(): Promise<boolean>;
  embed(texts: string[], articleIds?: string[], urgency?: Urgency): Promise<number[][]>;
}

export interface SearchContext extends ModelContext {
  /** Aborted once whoever asked has hung up. */
  signal?: AbortSignal;
  embedder: Embedder;
}

export function normalize(vector: ArrayLike<number>): number[] {
  const values = Array.from(vector);
  const length = Math.hypot(...values) || 1;
  return values.map((value) => value / length);
}

export function similarity(a: readonly number[], b: readonly number[]): number {
  return a.reduce((total, value, index) => total + value * (b[index] ?? 0), 0);
}

/** For a reader who is waiting: null rather than a wait for the model, or an error. */
export async function embedIfReady(
  { embedder }: SearchContext,
  texts: string[],
  articleIds?: string[],
): Promise<number[][] | null> {
  return embedder.state().status === 'ready' ? embedder.embed(texts, articleIds, 'person').catch(() => null) : null;
}
