// Prints how often the sentence check is right, by kind of sentence. `--misses` lists the sentences that it got wrong.
import { HELD_OUT_CASES } from '@/tests/grounding/held-out-cases';
import { judge, shareRight } from '@/tests/grounding/sentence-set';
import { TUNING_CASES } from '@/tests/grounding/tuning-cases';

const parts = { tuning: judge(TUNING_CASES), 'held out': judge(HELD_OUT_CASES) };
const outcomes = Object.values(parts).flat();

for (const faithful of [true, false]) {
  const kinds = new Set(outcomes.filter((outcome) => outcome.faithful === faithful).map(({ kind }) => kind));
  const rows = [...[...kinds].sort(), 'all'].map((kind) => {
    const cells = Object.entries({ ...parts, both: outcomes }).map(([part, judged]) => {
      const chosen = judged.filter((outcome) => outcome.faithful === faithful && [outcome.kind, 'all'].includes(kind));
      return [part, chosen.length > 0 ? `${(100 * shareRight(chosen)).toFixed(1)}% of ${chosen.length}` : 'none'];
    });
    return [kind, Object.fromEntries(cells)];
  });
  console.log(faithful ? 'Faithful sentences kept' : 'Corrupted sentences withheld');
  console.table(Object.fromEntries(rows));
}

if (process.argv.includes('--misses')) {
  for (const { faithful, kept, kind, reason, sentence } of outcomes) {
    if (faithful !== kept) console.log(`${kept ? 'kept' : `withheld (${reason})`}, ${kind}: ${sentence}`);
  }
}
