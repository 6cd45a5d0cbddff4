import community from './community.json';
import labs from './labs.json';
import newsletters from './newsletters.json';
import press from './press.json';
import research from './research.json';

export interface SampleArticle {
  url: string;
  title: string;
  /** A login. Only posts in a community have one. */
  author?: string;
  hoursAgo: number;
  html: string;
  votes?: number;
  /** What the publisher later changed the article to, without saying so. */
  edit?: { title?: string; html: string };
}

export interface SampleSource {
  publisher: string;
  url: string;
  topic: 'Labs' | 'Research' | 'Press' | 'Newsletters' | 'Community';
  kind: 'publication' | 'community';
  weight: number;
  roster?: Record<string, string>;
  articles: SampleArticle[];
}

/** The sample edition. Every lab, model, publisher, place and figure in it is invented. */
export const SAMPLE_SOURCES = [...labs, ...research, ...press, ...newsletters, ...community] as SampleSource[];

/** A report that one of the sources publishes as a PDF. */
export const SAMPLE_REPORT = {
  publisher: 'Skerry Institute',
  url: 'https://skerry.example/findings/waste-heat.pdf',
  file: 'public/sample-report.pdf',
  hoursAgo: 14,
};

/** Two events of one affair. The sample says so itself: on so small a desk the weights seldom tell a thread from a story. */
export const SAMPLE_THREAD = {
  first: 'Expired certificate caused Corvane’s five-hour outage',
  next: 'Parcel firm sues Corvane for $90,000 after outage',
};

/** In the report's own words, so that it is answered while the local models are still being fetched. */
export const SAMPLE_REPORT_QUESTION = 'Heating bills in Withercombe fell by how much?';

/** Questions that the sample edition answers well. */
export const SAMPLE_QUESTIONS: string[] = [
  'What is the context window of Dunlin 3?',
  'How much is the parcel firm suing Corvane for?',
  'How many Gantry benchmark questions leaked into training data?',
  'How much did Ferrowind raise?',
];

export const SAMPLE_TIMELINE = 'Give me a timeline of Tessaly';

/** The last figure is wrong. */
export const SAMPLE_DRAFT = 'Dunlin 3 has a context window of 600,000 tokens. Ferrowind has raised $460 million.';
