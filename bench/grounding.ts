// The sentence check on judged sentences: `npm run bench -- grounding FILE…`. Each line of a file is
// {"set", "source", "sentences": [{"text", "supported"}]}. BROADSHEET_ENTAILMENT_MODEL chooses the model, or none.
import { readFileSync } from 'node:fs';
import { groupBy, unique } from '@/lib/core/collections';
import { loadSettings } from '@/lib/core/settings';
import { checkSentence } from '@/lib/grounding/check-sentence';
import { readSources } from '@/lib/grounding/evidence';
import { readDraft } from '@/lib/guard/citations';
import { createLocalModels } from '@/lib/models/local-models';
import { createLogger } from '@/lib/runtime/create-logger';
import { splitSentences } from '@/lib/text/split-sentences';
import { asOutsider } from '@/lib/trust/sanitize-content';

interface Row {
  set: string;
  source: string;
  sentences: { text: string; supported: boolean }[];
}

const rows: Row[] = process.argv.slice(2).flatMap((file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line)),
);
const settings = loadSettings();
const models = createLocalModels(settings, createLogger(settings));
if (rows.length === 0) console.log('Skipped: name a file of judged sentences. docs/quality.md gives the format.');
else console.log(`By ${(await models.prepare('entailment')) ? models.nameOf('entailment') : 'words only'}`);

const texts = unique(rows.map(({ source }) => source));
const outcomes = [];
for (const { set, source, sentences } of rows) {
  const sources = readSources([{ title: asOutsider('Report'), text: asOutsider(source) }]);
  for (const { text, supported } of sentences) {
    const [began, verdicts] = [performance.now(), [] as string[]];
    for (const claim of splitSentences(text)
      .map((part) => readDraft(part.text).text)
      .filter(Boolean))
      verdicts.push((await checkSentence({ models, urgency: 'person' }, claim, sources)).verdict);
    const kept = verdicts.every((verdict) => verdict === 'supported');
    outcomes.push({
      set,
      half: texts.indexOf(source) % 2 ? 'odd' : 'even',
      supported,
      kept,
      ms: performance.now() - began,
    });
  }
}
await models.close();

const parts = [
  ...groupBy(outcomes, ({ set }) => set),
  ...groupBy(outcomes, ({ set, half }) => `${set}, ${half} sources`),
];
for (const [name, part] of parts.sort()) {
  const share = (wanted: boolean): string => {
    const some = part.filter(({ supported }) => supported === wanted);
    return `${(some.filter(({ kept }) => kept === wanted).length / some.length).toFixed(3)} of ${some.length}`;
  };
  const median = part.map(({ ms }) => ms).sort((a, b) => a - b)[part.length >> 1] ?? 0;
  console.log(
    `${name}: kept ${share(true)} faithful, withheld ${share(false)} unsupported, median ${Math.round(median)} ms`,
  );
}
