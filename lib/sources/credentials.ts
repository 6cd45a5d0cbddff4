// What in an address lets its holder in. The form for a source runs this in the browser too, so it imports nothing.

const CREDENTIAL =
  /^[^=]*(?:token|secret|passw(?:or)?d|pwd|signature|credential|api[-_]?key|access[-_]?key(?:id)?|auth|authorization|jwt)=./i;
/** These names also choose a page, as in `?sid=1234`, so they go by their value. */
const CREDENTIAL_BY_VALUE = /^(?:key|sig|pass|sid|session(?:[-_]?id)?)=(?=.*\d)(?=.*[a-z])[\w%+/=]{16}/i;

export const isCredential = (pair: string): boolean => CREDENTIAL.test(pair) || CREDENTIAL_BY_VALUE.test(pair);

/** 16 hex digits are 64 bits, the least that is worth calling a key. In decimal digits, that is 20. */
const SHORTEST_KEY = 16;
const SHORTEST_DECIMAL_KEY = 20;
/** Breaks for each character. Random letters and digits mostly have over 0.5, and words that are run together under 0.2. */
const LEAST_BREAKS = 0.3;

/** Ids that look like keys, and that their platform shows to everyone. */
const PUBLIC_IDS = [
  // A YouTube channel or playlist, also as feed bridges repeat it.
  /\b(?:channel(?:_id=|\/)UC|(?:playlist_id=|list=|playlist\/)(?:PL|UU))[\w-]+/g,
  // A Bluesky account.
  /\bdid:plc:\w+/g,
  // A topic, section or publication of Google News.
  /\/(?:topics|sections|publications)\/CA[\w-]+/g,
];

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;

/** Browsers from before 2024 have no `URL.parse`. */
function parseUrl(address: string): URL | null {
  try {
    return new URL(address);
  } catch {
    return null;
  }
}

/** Byte by byte, which cannot fail. A key is ASCII. */
const unescaped = (text: string): string =>
  text.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));

/** How often it stops reading like words: a change of case or to digits, a third consonant in a row, a rare letter. */
function countBreaks(text: string): number {
  const pieces = text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const separated = text.match(/[a-z\d]+/gi) ?? [];
  const consonants = pieces.flatMap((piece) => piece.match(/(?<=[^aeiouy\d]{2})[^aeiouy\d]/gi) ?? []);
  const rareLetters = text.match(/[jqxz]/gi) ?? [];
  return pieces.length - separated.length + consonants.length + rareLetters.length;
}

function looksRandom(text: string): boolean {
  if (/^\d+$/.test(text)) return text.length >= SHORTEST_DECIMAL_KEY;
  if (text.length < SHORTEST_KEY) return false;
  return /^[\da-f]+$/i.test(text) || countBreaks(text) / text.length >= LEAST_BREAKS;
}

/** A key may follow a word, as in `feed-KEY`, or have dashes of its own, as base64url has. */
function keysOfRun(run: string): string[] {
  const inner = [...(run.match(UUID) ?? []), ...run.split(/[-_+]/).filter(looksRandom)];
  return looksRandom(run) ? [run, ...inner] : inner;
}

/** What looks like a key in a source's path, query or fragment. Not for an article's link, where long ids are usual. */
export function keysIn(address: string): string[] {
  const url = parseUrl(address);
  if (!url) return [];
  const whole = unescaped(url.pathname + url.search + url.hash);
  const rest = PUBLIC_IDS.reduce((text, id) => text.replace(id, ' '), whole);
  return [...new Set(rest.match(/[\w+-]+/g)?.flatMap(keysOfRun))];
}

export function holdsAny(text: string, keys: readonly string[]): boolean {
  return keys.some((key) => unescaped(text).toLowerCase().includes(key.toLowerCase()));
}

/** All that makes a source's address private: its login, parameters that are named as credentials, and keys. */
export function secretsIn(address: string): string[] {
  const url = parseUrl(address);
  if (!url) return [];
  const pairs = [url.search, url.hash].flatMap((part) => part.slice(1).split('&'));
  return [url.username, url.password, ...pairs.filter(isCredential), ...keysIn(address)].filter(Boolean);
}
