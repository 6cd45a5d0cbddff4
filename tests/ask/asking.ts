import { DAY } from '@/lib/core/time';

export const VISITOR = { person: null, address: '127.0.0.1' };

export const daysAgo = (days) => new Date(Date.now() - days * DAY).toISOString();
export const textOf = ({ sentences }) => sentences.map(({ text }) => text).join(' ');
/** For a test of what is found, whether or not it is sure enough to be the answer. */
export const foundIn = (answer) => [textOf(answer), ...answer.nearest.map(({ quote }) => quote)].join(' ');
export const citationsIn = ({ sentences }) => sentences.flatMap(({ citations }) => citations);

export const HERON = {
  url: 'https://larkspur.example/heron-2',
  publisher: 'Larkspur Labs',
  title: 'Larkspur Labs releases Heron 2',
  text: 'Larkspur Labs released the Heron 2 language model on Tuesday. Heron 2 has a context window of 256,000 tokens. It costs $3 per million tokens. The launch party had a brass band.',
  publishedAt: daysAgo(1),
};

export const report = (publisher, days, title, text) => ({
  url: `https://news.example/${encodeURIComponent(title)}`,
  publisher,
  title,
  text,
  publishedAt: daysAgo(days),
});
