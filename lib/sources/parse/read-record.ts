import { BroadsheetError, isBroadsheetError } from '@/lib/core/errors';
import type { Visibility } from '@/lib/db/generated/client';
import { parseDate } from '@/lib/text/parse-date';
import { MAX_ADDRESS_LENGTH, parseAddress } from '../address';
import { cleanLine, HTML, type Item, MAX_NAME_LENGTH, MAX_TITLE_LENGTH, PLAIN_TEXT } from './item';
import type { SavedArticle } from './read-later';

export type ImportedRecord = { item: Item; publisher: string | null; visibility?: Visibility } | { reason: string };

type Fields = Map<string, unknown>;

function refuse(reason: string): never {
  throw new BroadsheetError('invalid_input', reason);
}

const quoted = (value: string): string => `"${cleanLine(value, 60)}"`;

function fieldsOf(json: string): Fields {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    refuse(
      'This is not valid JSON. Each article must be one complete object, with its quotes and line breaks escaped.',
    );
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    refuse('This is not an object. Each article needs the form {"url": …, "title": …, "text": …}.');
  }
  return new Map(Object.entries(value).map(([key, field]) => [key.toLowerCase().replace(/[\s_-]/g, ''), field]));
}

/** Null where the field is absent, null or blank. */
function textField(fields: Fields, name: string): string | null {
  const value = fields.get(name.toLowerCase()) ?? '';
  if (typeof value !== 'string' && typeof value !== 'number') refuse(`"${name}" must be a string.`);
  return String(value).trim() ? String(value) : null;
}

function urlOf(written: string | null): string {
  const given = written?.trim() || refuse('"url" is missing.');
  if (given.length > MAX_ADDRESS_LENGTH) refuse(`"url" is longer than ${MAX_ADDRESS_LENGTH} characters.`);
  if (/^https?:\/\/[^\p{Cc}\p{Cs}]+$/iu.test(given) && URL.canParse(given)) return given;
  try {
    return parseAddress(given);
  } catch {
    return refuse(`"url" is ${quoted(given)}, which is not an http or https address.`);
  }
}

/** In order of preference: when it was published, and then when a read-later tool saved it. */
const DATE_FIELDS = [
  'publishedAt',
  'published',
  'datePublished',
  'publishedDate',
  'pubDate',
  'date',
  'createdAt',
  'created',
  'savedAt',
  'addedAt',
  'dateAdded',
  'timeAdded',
  'timestamp',
  'time',
  'updatedAt',
  'updated',
];

/** Dating the article today would be a silent misreading. */
function refuseUnknownDate(fields: Fields): null {
  const [name] =
    [...fields].find(
      ([key, value]) => /date|time|at$|on$/.test(key) && String(value).length < 40 && parseDate(String(value)),
    ) ?? [];
  return name
    ? refuse(`The field ${quoted(name)} holds a date that was not understood. Name it "publishedAt", or leave it out.`)
    : null;
}

function dateOf(fields: Fields): Date | null {
  const name = DATE_FIELDS.find((one) => textField(fields, one) !== null) ?? 'publishedAt';
  const written = textField(fields, name);
  return written === null ? refuseUnknownDate(fields) : readDate(`"${name}"`, written);
}

function readDate(label: string, written: string): Date {
  const fault = /^\s*(0?[1-9]|1[0-2])[-/](0?[1-9]|1[0-2])[-/]\d\d/.test(written)
    ? 'could have its day or its month first'
    : 'is not a date';
  return (
    parseDate(written) ??
    refuse(`${label} is ${quoted(written)}, which ${fault}. Write it as YYYY-MM-DD or YYYY-MM-DDThh:mm:ssZ.`)
  );
}

function nameOf(fields: Fields, name: string): string | null {
  const value = fields.get(name);
  const isList = Array.isArray(value) && value.every((part) => typeof part === 'string');
  return cleanLine(isList ? value.join(', ') : (textField(fields, name) ?? ''), MAX_NAME_LENGTH) || null;
}

function visibilityOf(fields: Fields): Visibility | undefined {
  const written = textField(fields, 'visibility')?.trim().toLowerCase();
  if (written === undefined || written === 'public' || written === 'members') return written;
  return refuse(`"visibility" is ${quoted(written)}. Write "public" or "members".`);
}

/** What wallabag stores in place of a page that it could not read, and of that page's title. */
const WALLABAG_NO_TEXT = /^\W*(<p>)?wallabag can(?:'|&#0?39;)t retrieve contents/;
const WALLABAG_NO_TITLE = 'No title found';

/** Without its text it is a teaser, and its page is fetched. */
function itemOfSaved({ url: written, title = '', date, selection, html = '', author = null }: SavedArticle): Item {
  // These tools keep whole addresses, so anything else is a note, or a column that has slipped.
  if (written.trim() && !/^\s*https?:\/\//i.test(written))
    refuse(`"url" is ${quoted(written)}, which is not an http or https address.`);
  const url = urlOf(written);
  // Pocket gives the address as the title of a page that it never read.
  const headline =
    /^\s*https?:\/\/\S+\s*$/.test(title) || title === WALLABAG_NO_TITLE ? '' : cleanLine(title, MAX_TITLE_LENGTH);
  const hasText = html.trim() !== '' && !WALLABAG_NO_TEXT.test(html);
  return {
    url,
    guid: null,
    title: headline,
    author,
    publishedAt: date ? readDate('Its date', date) : null,
    content: new TextEncoder().encode(hasText ? html : selection || headline || url),
    contentType: hasText ? HTML : PLAIN_TEXT,
    isTeaser: !hasText,
  };
}

const isFromWallabag = (fields: Fields): boolean =>
  fields.has('isarchived') && fields.has('isstarred') && !fields.has('text') && !fields.has('html');

function savedInWallabag(fields: Fields): SavedArticle {
  // The date of publication is wallabag's reading of the page, and may be no date at all.
  const published = textField(fields, 'publishedAt');
  return {
    url: textField(fields, 'url') ?? '',
    title: textField(fields, 'title') ?? '',
    date: (parseDate(published) ? published : textField(fields, 'createdAt')) ?? undefined,
    html: textField(fields, 'content') ?? '',
    author: nameOf(fields, 'publishedby'),
  };
}

/** Given both `text` and `html`, it takes the text. */
function itemOfFields(fields: Fields): Item {
  const url = urlOf(textField(fields, 'url'));
  const title = cleanLine(textField(fields, 'title') ?? refuse('"title" is missing.'), MAX_TITLE_LENGTH);
  const text = textField(fields, 'text');
  const content = text ?? textField(fields, 'html') ?? refuse('Either "text" or "html" is needed.');
  return {
    url,
    guid: null,
    title,
    author: nameOf(fields, 'author'),
    publishedAt: dateOf(fields),
    content: new TextEncoder().encode(content),
    contentType: text === null ? HTML : PLAIN_TEXT,
    isTeaser: false,
  };
}

function orReason(read: () => ImportedRecord): ImportedRecord {
  try {
    return read();
  } catch (error) {
    if (isBroadsheetError(error)) return { reason: error.message };
    throw error;
  }
}

/** One article of an import, or why it is refused. */
export function readRecord(json: string): ImportedRecord {
  return orReason(() => {
    const fields = fieldsOf(json);
    const item = isFromWallabag(fields) ? itemOfSaved(savedInWallabag(fields)) : itemOfFields(fields);
    return { item, publisher: nameOf(fields, 'publisher'), visibility: visibilityOf(fields) };
  });
}

export function readSaved(saved: SavedArticle): ImportedRecord {
  return orReason(() => ({ item: itemOfSaved(saved), publisher: null }));
}
