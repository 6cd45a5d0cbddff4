import { decodeHTMLStrict } from 'entities';

export interface Lifted {
  /** The feed without comments or DOCTYPE, and with a token in place of each entry's content. */
  xml: string;
  /** The exact text behind a token. Undefined for anything that is not a token. */
  textOf(token: string | undefined): string | undefined;
}

// A noncharacter, which no text has a use for.
const TOKEN = '\ufdd0';
const NEXT =
  /<!\[CDATA\[|<!--|<!DOCTYPE|<((?:[\w-]{1,30}:)?(?:description|encoded|summary|origLink)|(?:atom:|a10:)?content)(?=[\s>])[^<>]*>/gi;

/** The index just after the next `closer`, or the end. */
function after(text: string, closer: string, from: number): number {
  const index = text.indexOf(closer, from);
  return index < 0 ? text.length : index + closer.length;
}

function afterDoctype(xml: string, from: number): number {
  const close = after(xml, '>', from);
  if (!xml.slice(from, close).includes('[')) return close;
  const subsetEnd = /\]\s*>|$/g;
  subsetEnd.lastIndex = from;
  subsetEnd.exec(xml);
  return subsetEnd.lastIndex;
}

/** Reads an element's content. One that is never closed ends with its entry. */
function readContent(xml: string, name: string, from: number, isXhtml: boolean): { text: string; end: number } {
  const stop = new RegExp(`<!\\[CDATA\\[|</${name}\\s*>|(?=</(?:item|entry)>)|$`, 'gi');
  const pieces: { raw: string; isCdata: boolean }[] = [];
  for (let at = from; ;) {
    stop.lastIndex = at;
    const match = stop.exec(xml) as RegExpExecArray;
    pieces.push({ raw: xml.slice(at, match.index), isCdata: false });
    if (!match[0].startsWith('<!')) break;
    at = after(xml, ']]>', stop.lastIndex);
    pieces.push({ raw: xml.slice(stop.lastIndex, at).replace(/\]\]>$/, ''), isCdata: true });
  }
  // Where the markup is written inline, its entities belong to it.
  const isInline = isXhtml || pieces.some(({ raw, isCdata }) => !isCdata && /<\/?[a-z]/i.test(raw));
  const text = pieces.map(({ raw, isCdata }) => (isCdata || isInline ? raw : decodeHTMLStrict(raw))).join('');
  return { text, end: stop.lastIndex };
}

/**
 * feedsmith trims content and strips its comments, but the archive needs it exactly, so it is set aside first.
 * FeedBurner's `origLink`, which feedsmith does not read, travels as a `dc:relation`.
 * A DOCTYPE is dropped unread, so no entity that it declares is ever expanded.
 */
export function liftContent(source: string): Lifted {
  const next = new RegExp(NEXT);
  const texts = new Map<string, string>();
  const kept: string[] = [];
  let at = 0;
  for (let match = next.exec(source); match; match = next.exec(source)) {
    const [tag, name] = match;
    if (tag.startsWith('<![')) {
      next.lastIndex = after(source, ']]>', next.lastIndex);
      continue;
    }
    if (tag.endsWith('/>')) continue;
    kept.push(source.slice(at, match.index));
    if (name) {
      const { text, end } = readContent(source, name, next.lastIndex, /type=["'][^"']{0,20}xhtml/.test(tag));
      const token = TOKEN + texts.size;
      texts.set(token, text);
      kept.push(/origLink$/i.test(name) ? `<dc:relation>${token}</dc:relation>` : `${tag}${token}</${name}>`);
      at = end;
    } else {
      at = tag === '<!--' ? after(source, '-->', next.lastIndex) : afterDoctype(source, next.lastIndex);
    }
    next.lastIndex = at;
  }
  return { xml: kept.join('') + source.slice(at), textOf: (token) => texts.get(token ?? '') };
}
