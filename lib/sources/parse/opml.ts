import { escapeUTF8 } from 'entities';
import { Parser } from 'htmlparser2';
import { BroadsheetError } from '@/lib/core/errors';
import { decode } from '@/lib/text/decode';
import { parseAddress } from '../address';
import { plainTitle } from './entry';
import { cleanLine, MAX_NAME_LENGTH, MAX_TITLE_LENGTH } from './item';

export interface ListedFeed {
  url: string;
  /** Empty if the list gives none. */
  title: string;
  topic: string | null;
}

const MAX_DEPTH = 1000;

function addressOrNull(written: string): string | null {
  try {
    return parseAddress(written);
  } catch {
    return null;
  }
}

/**
 * The feeds of a subscription list, each address once. A feed's topic is its nearest folder.
 * Exports often hold bare ampersands, quotes and markup in their attributes, so a forgiving parser reads them.
 */
export function parseOpml(body: Uint8Array): ListedFeed[] {
  const text = decode(body);
  if (!/<(opml|outline)[\s>]/i.test(text)) {
    throw new BroadsheetError(
      'invalid_input',
      'This is not an OPML file. Export your subscriptions as OPML and try again.',
    );
  }
  const feeds = new Map<string, ListedFeed>();
  const topics: (string | null)[] = [];
  const onopentag = (tag: string, attributes: Record<string, string>): void => {
    const inherited = topics.at(-1) ?? null;
    const name = plainTitle({ text: attributes.title?.trim() || attributes.text, isHtml: false });
    const written = attributes.xmlurl?.trim() || (/^(rss|atom)$/i.test(attributes.type ?? '') ? attributes.url : '');
    const isFolder = tag === 'outline' && !written;
    topics.push((isFolder && cleanLine(name, MAX_NAME_LENGTH)) || inherited);
    if (topics.length > MAX_DEPTH)
      throw new BroadsheetError('too_large', `The OPML file nests more than ${MAX_DEPTH} deep.`);
    const url = tag === 'outline' && written ? addressOrNull(written) : null;
    if (url && !feeds.get(url)?.topic) feeds.set(url, { url, title: name, topic: inherited });
  };
  const options = { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true };
  new Parser({ onopentag, onclosetag: () => void topics.pop() }, options).end(text);
  return [...feeds.values()];
}

export function writeOpml(feeds: readonly ListedFeed[]): string {
  const named = (name: string): string => {
    const escaped = escapeUTF8(cleanLine(name, MAX_TITLE_LENGTH));
    return `text="${escaped}" title="${escaped}"`;
  };
  const folders = new Map<string, string[]>();
  for (const { url, title, topic } of feeds) {
    const outlines = folders.get(topic ?? '') ?? [];
    outlines.push(`<outline type="rss" ${named(title)} xmlUrl="${escapeUTF8(url)}"/>`);
    folders.set(topic ?? '', outlines);
  }
  const lines = [...folders].flatMap(([topic, outlines]) =>
    topic ? [`<outline ${named(topic)}>`, ...outlines.map((line) => `  ${line}`), '</outline>'] : outlines,
  );
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<opml version="2.0">',
    '  <head><title>Broadsheet sources</title></head>',
    '  <body>',
    ...lines.map((line) => `    ${line}`),
    '  </body>',
    '</opml>\n',
  ].join('\n');
}
