// Fits sections, word counts and joining: `npm run fit -- stories FILE… [--aside FILE…]`, where each file is a period
// of labelled news. Those after --aside are not learned from, and the weights are judged on them.
import { judgeBy } from '@/lib/headlines/fitted-judge';
import { countWords } from './count-words';
import { writeWeights } from './files';
import { fitSections } from './fit-sections';
import { fitJoining, periodsOf, reportsOf } from './fit-stories';
import { readLabelledNews } from './labelled-news';
import { replay, scoreSections, scoreStories } from './replay-stories';

const given = process.argv.slice(2);
const firstAside = given.includes('--aside') ? given.indexOf('--aside') : given.length;
const files = given.slice(0, firstAside).map(readLabelledNews);
const aside = given.slice(firstAside + 1).map(readLabelledNews);
const spans = files.map(
  (items) => `${items[0]?.published_at.slice(0, 10)} to ${items.at(-1)?.published_at.slice(0, 10)}`,
);
const made = `By npm run fit -- stories, from ${files.flat().length} model-labelled items of ${spans.join(', ')}.`;

const sections = fitSections(files.flat());
const periods = periodsOf(files);
const wordCounts = countWords(periods);
const { model, thresholds } = fitJoining(periods, wordCounts);
writeWeights('lib/headlines/section-weights.json', { made, ...sections });
writeWeights('lib/headlines/word-counts.json', { made, ...wordCounts });
writeWeights('lib/headlines/joining-weights.json', { made, thresholds, ...model });

if (aside.length > 0) {
  const replays = aside.map((items) => replay(reportsOf(items, sections), judgeBy(model, thresholds, wordCounts)));
  const figures = { ...scoreStories(replays), ...scoreSections(replays) };
  for (const [name, figure] of Object.entries(figures)) console.log(`Set aside, ${name}: ${figure.toFixed(3)}`);
}
