import type { Span } from '@/lib/text/patterns';
import type { Field } from '../fields';

/** A value that a sentence gives, before it is known which model it belongs to. */
export interface Finding extends Span {
  field: Field;
  value: string;
  qualifier?: string;
  /** Its model, where the words that give the value also settle that. */
  owner?: string;
  /** A parameter count as written, such as "8B", which may pick out one member of a family. */
  size?: string;
  /** Its place in a list of values, as in "8B and 70B", and the length of that list. */
  listed?: { index: number; length: number };
}
