import type { Field } from '../fields';
import type { Span } from './evidence/find-phrase';

/** A value that a sentence gives, before it is known which model it belongs to. */
export interface Finding extends Span {
  field: Field;
  value: string;
  qualifier?: string;
  /** A parameter count as written, such as "8B", which may pick out one member of a family. */
  size?: string;
  /** Its place in a list of values, as in "8B and 70B", and the length of that list. */
  listed?: { index: number; length: number };
}

/** Words further than this from a value seldom bear on it. */
const REACH = 120;

/** What comes just before and just after a span. */
export function around(text: string, { start, end }: Span): { before: string; after: string } {
  return { before: text.slice(Math.max(0, start - REACH), start), after: text.slice(end, end + REACH) };
}

export function spanOf({ 0: written, index }: RegExpExecArray): Span {
  return { start: index, end: index + written.length };
}

/** A case-insensitive pattern, written raw. Line breaks and the indentation after them are only layout. */
export function pattern(strings: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(strings, ...parts).replace(/\n\s*/g, ''), 'i');
}
