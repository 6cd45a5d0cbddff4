// Those that only take away keep their text's type, so a part of a sanitized text is one too.

export function partOf<T extends string>(text: T, start: number, end?: number): T {
  return storable(text.slice(start, end) as T);
}

/** Cuts at a word where one is near, and never inside a surrogate pair. */
export function shorten<T extends string>(text: T, limit: number): T {
  if (text.length <= limit) return text;
  const head = text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '');
  const space = head.lastIndexOf(' ');
  const cut = space > limit * 0.7 ? head.slice(0, space) : head;
  return `${cut.replace(/\s*\[[A-Z_]+:?[^\]]*$/, '').replace(/[\s,;:.]$/, '')}…` as T;
}

export function oneLine<T extends string>(text: T): T {
  return text.replace(/\s+/g, ' ').trim() as T;
}

/** Drops what Postgres refuses in text: NUL, and halves of surrogate pairs. */
export function storable<T extends string>(text: T): T {
  return text.replace(/[\0\p{Cs}]/gu, '') as T;
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : many}`;
}

/** One line that a terminal shows and never obeys: no escape sequences, and no reordering of what follows. */
export function forTerminal(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ');
}

export function showBytes(bytes: number): string {
  const power = Math.min(4, Math.max(1, Math.floor(Math.log10(bytes) / 3)));
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${' kMGT'[power]}B`;
}
