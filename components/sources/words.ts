import type { SourceVisibility } from '@/lib/sources/audience';
import type { Health } from '@/lib/sources/list-sources';

export const FORMATS = {
  feed: 'A feed',
  listing: 'A list of articles',
  page: 'One page to watch',
  catalogue: 'A catalogue of models',
  mailbox: 'A mail folder of newsletters',
  hackernews: 'Hacker News, with points',
  huggingface: "Hugging Face's daily papers",
  github: 'GitHub issues, with comments',
};

/** An address for each format, and what to say of it. */
export const ADDRESSES: Record<string, { placeholder: string; hint: string }> = {
  feed: { placeholder: 'example.org/blog', hint: "A feed, or a site's own address: its feed is found for you." },
  listing: { placeholder: 'example.org/news', hint: 'A page that lists articles.' },
  page: { placeholder: 'example.org/pricing', hint: 'Each change to it is kept and shown.' },
  catalogue: { placeholder: 'models.dev/catalog.json', hint: "In the shape of models.dev's catalog.json or api.json." },
  mailbox: {
    placeholder: 'imaps://you@example.org@imap.example.org/Newsletters',
    hint: 'Your login, the IMAP server and the folder. Nothing in it is changed, and it is for members.',
  },
  hackernews: {
    placeholder: 'news.ycombinator.com',
    hint: 'Its front page, /newest, /show, /ask, or a search at hn.algolia.com.',
  },
  huggingface: { placeholder: 'huggingface.co/papers', hint: 'Each paper comes with its abstract and its votes.' },
  github: { placeholder: 'github.com/owner/name/issues/12', hint: 'One issue, or a repository for all its issues.' },
};

export const KINDS = {
  publication: 'Publication',
  community: 'Community (a forum)',
  aggregator: 'Aggregator (Google News, Techmeme)',
};

export const VISIBILITIES = { public: 'Public', members: 'Members only' };

export const HEALTH: Record<Health, string> = {
  healthy: 'Healthy',
  failing: 'Failing',
  silent: 'Silent for a month',
  paused: 'Paused',
  waiting: 'First crawl due',
  stored: 'Not crawled',
};

const CLOSED_BY = {
  mailbox: 'A mailbox is never public.',
  cookie: 'What a cookie opens is never public.',
  token: 'It is read with a token. Once it is saved, you can make it public.',
  key: 'Its address holds a login or what looks like a key. Once it is saved, you can make it public.',
};

export function describeAudience({ visibility, closedBy }: SourceVisibility): string {
  if (closedBy) return `Only members will see it. ${CLOSED_BY[closedBy]}`;
  return visibility === 'public' ? 'Everyone who can open this desk will see it.' : 'Only members will see it.';
}
