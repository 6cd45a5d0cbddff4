// Streaming JSON libraries stop at the first fault, and here a damaged record must cost no other.

/** The JSON text of one record, and its line in JSON Lines or its position in an array. */
export interface RawRecord {
  line: number;
  json: string;
}

export interface Splitter {
  write(text: string): RawRecord[];
  end(): RawRecord[];
}

/** A record to a line, so that a damaged line cannot swallow the next. */
export function lineSplitter(): Splitter {
  let pending = '';
  let line = 0;
  let afterReturn = false;
  const records = (lines: string[]): RawRecord[] =>
    lines.map((json) => ({ line: (line += 1), json: json.trim().replace(/,$/, '') })).filter(({ json }) => json);
  return {
    write(text) {
      const lines = (afterReturn ? text.replace(/^\n/, '') : text).split(/\r\n?|\n/);
      if (text) afterReturn = text.endsWith('\r');
      lines[0] = pending + lines[0];
      pending = lines.pop() ?? '';
      return records(lines);
    },
    end: () => records([pending]),
  };
}

/** Cuts an array, or objects that span lines, into values by counting brackets, so no one parse is long. */
export function valueSplitter(): Splitter {
  let pending = '';
  let position = 0;
  let depth = 0;
  let inString = false;
  let escaped = false;

  function take(last: string): RawRecord[] {
    const json = (pending + last).trim();
    pending = '';
    return json ? [{ line: (position += 1), json }] : [];
  }

  return {
    write(text) {
      const records: RawRecord[] = [];
      let start = 0;
      for (let index = 0; index < text.length; index += 1) {
        const char = text[index];
        if (escaped) escaped = false;
        else if (inString) {
          escaped = char === '\\';
          // JSON has no line breaks in strings, so one there means that a quote is missing.
          inString = char !== '"' && char !== '\n';
        } else if (char === '"') inString = true;
        else if (depth === 0 && (char === '[' || char === ']' || char === ',')) {
          records.push(...take(text.slice(start, index)));
          start = index + 1;
        } else if (char === '{' || char === '[') depth += 1;
        else if ((char === '}' || char === ']') && depth > 0 && (depth -= 1) === 0) {
          records.push(...take(text.slice(start, index + 1)));
          start = index + 1;
        }
      }
      pending += text.slice(start);
      return records;
    },
    end: () => take(''),
  };
}
