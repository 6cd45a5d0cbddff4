// The sources that are no document at an address: a mailbox, and the communities that have an API.
import { uniqBy } from 'es-toolkit';
import type { ParserContext } from '@/lib/articles/parser';
import { isBroadsheetError } from '@/lib/core/errors';
import type { Source, SourceFormat } from '@/lib/db/generated/client';
import type { ApiReader } from '@/lib/sources/communities/api-reader';
import { readGithub } from '@/lib/sources/communities/github';
import { readHackerNews } from '@/lib/sources/communities/hacker-news';
import { readHuggingFace } from '@/lib/sources/communities/hugging-face';
import { type Item, MAIL, PDF } from '@/lib/sources/parse/item';
import { politeFetch } from '@/lib/sources/polite-fetch';
import { readMailbox } from '@/lib/sources/read-mailbox';
import { secretHeaders } from '@/lib/sources/secrets';

type Service = Pick<Source, 'url' | 'format'> & Partial<Pick<Source, 'etag' | 'secret'>>;

const API_READERS: Partial<Record<SourceFormat, ApiReader>> = {
  hackernews: readHackerNews,
  huggingface: readHuggingFace,
  github: readGithub,
};

export const isService = (format: SourceFormat): boolean => format === 'mailbox' || format in API_READERS;

type ServiceReply = Awaited<ReturnType<ApiReader>> & { hasMore?: boolean };

/** One that cannot be parsed goes on as it is, so that it is archived like any other item that cannot be read. */
async function parseMessage({ parser }: ParserContext, message: Item): Promise<Item[]> {
  if (message.contentType !== MAIL) return [message];
  try {
    return await parser.run('itemsOfMail', message.content);
  } catch (error) {
    if (!isBroadsheetError(error)) throw error;
    return [message];
  }
}

async function readMessages(context: ParserContext, { url, secret, etag = null }: Service): Promise<ServiceReply> {
  const { messages, cursor, hasMore } = await readMailbox(context.fetcher, new URL(url), secret ?? '', etag);
  const items: Item[] = [];
  for (const message of messages) items.push(...(await parseMessage(context, message)));
  // Several messages may carry the same file.
  const distinct = uniqBy(items, (item) => (item.contentType === PDF ? item.url : item));
  return { title: 'Newsletters', items: distinct.reverse(), cursor, hasMore };
}

/** A service's cursor is kept where a document's ETag is. */
export function readService(context: ParserContext, source: Service, signal?: AbortSignal): Promise<ServiceReply> {
  const read = API_READERS[source.format];
  if (!read) return readMessages(context, source);
  return read(
    new URL(source.url),
    (address) => politeFetch(context, address, { headers: secretHeaders(source, address), signal }),
    source.etag ?? null,
  );
}
