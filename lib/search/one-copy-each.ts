import { hashRuns, plainWords } from '@/lib/text/word-runs';

const RUN_LENGTH = 5;
/** A shorter passage, such as a bare title, may equal another without being its copy. */
const FEWEST_RUNS = 10;
/** Leaves room for a credit line, and for passages that were cut a sentence apart. */
const SHARED_BY_A_COPY = 0.7;

/** Keeps the first copy of a wire text. One with a figure of its own is no copy: release notes differ in little else. */
export function oneCopyEach<T extends { text: string }>(passages: readonly T[]): T[] {
  const holders = new Map<number, Set<string>[]>();
  return passages.filter(({ text }) => {
    const words = plainWords(text);
    // Thirty bits keep them small integers, which a map finds fastest.
    const runs = new Set(hashRuns(words, RUN_LENGTH).map((hash) => hash >>> 2));
    if (runs.size < FEWEST_RUNS) return true;
    const shared = new Map<Set<string>, number>();
    for (const run of runs) for (const other of holders.get(run) ?? []) shared.set(other, (shared.get(other) ?? 0) + 1);
    const figures = words.filter((word) => /\d/.test(word));
    for (const [other, count] of shared)
      if (count >= SHARED_BY_A_COPY * runs.size && figures.every((figure) => other.has(figure))) return false;
    const ownFigures = new Set(figures);
    const alone = [ownFigures];
    for (const run of runs) holders.set(run, holders.get(run)?.concat(alone) ?? alone);
    return true;
  });
}
