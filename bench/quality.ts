// Judgement on outside data: `npm run bench -- quality FOLDER…`. A folder's name says what it holds: see docs/quality.md.
import { basename } from 'node:path';
import { measureAnnouncements } from './quality/facts';
import { measureFortnight } from './quality/fortnight';
import { measureQuestions } from './quality/questions';
import { measureFeeds, measurePages } from './quality/reading';
import { measureStorySets } from './quality/stories';

const MEASURES: Record<string, (folder: string) => Promise<void>> = {
  announcements: measureAnnouncements,
  feeds: measureFeeds,
  fortnight: measureFortnight,
  pages: measurePages,
  questions: measureQuestions,
  stories: measureStorySets,
};

const folders = process.argv.slice(2);
if (folders.length === 0) console.log('Skipped: name a folder of data. docs/quality.md gives the formats.');
for (const folder of folders) {
  const measure = MEASURES[basename(folder)];
  if (!measure) throw new Error(`${folder} must be named one of: ${Object.keys(MEASURES).join(', ')}.`);
  await measure(folder);
}
