import { foldText } from '@/lib/text/terms';
import { CITATION } from './citations';

/** Shorter runs, such as "the passages do not say", turn up in honest answers. */
const RUN_LENGTH = 6;

const MARKERS = new RegExp(CITATION, 'gi');

function* runsOf(text: string): Generator<string> {
  const plain = foldText(text)
    .replace(MARKERS, ' ')
    .replace(/\p{Cf}/gu, '');
  const words = plain.match(/[\p{L}\p{N}]{1,100}/gu) ?? [];
  for (let end = RUN_LENGTH; end <= words.length; end += 1) yield words.slice(end - RUN_LENGTH, end).join(' ');
}

/** Whether the output shares six words in a row with the secret, whatever their case, punctuation and citations. */
export function repeatsText(output: string, secret: string): boolean {
  const secretRuns = new Set(runsOf(secret));
  for (const run of runsOf(output)) if (secretRuns.has(run)) return true;
  return false;
}
