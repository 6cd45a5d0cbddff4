// An item's number is made from its row's id, so it needs no storing and outlasts a restore: 52 bits of the
// microsecond at which the id was made, and 11 of its random part.
import { BroadsheetError } from '@/lib/core/errors';

const LONG_PREFIX = 'tag:google.com,2005:reader/item/';
const TIME_DIGITS = 11;
const RANDOM_VALUES = 2048;

export function itemNumberOf(rowId: string): bigint {
  const time = parseInt(rowId.slice(0, TIME_DIGITS), 36);
  const random = parseInt(rowId.slice(TIME_DIGITS), 36) % RANDOM_VALUES;
  return BigInt(time) * BigInt(RANDOM_VALUES) + BigInt(random);
}

/** How the id of that item's row begins. */
export const rowIdStartOf = (item: bigint): string =>
  (item / BigInt(RANDOM_VALUES)).toString(36).padStart(TIME_DIGITS, '0');

/** How an id that was made at that time begins. */
export const rowIdStartAt = (time: Date): string => (time.getTime() * 1000).toString(36).padStart(TIME_DIGITS, '0');

export const longIdOf = (item: bigint): string => LONG_PREFIX + item.toString(16).padStart(16, '0');

/** Our numbers have 19 decimal digits, so 16 digits or fewer can only be hexadecimal. */
export function readItemId(sent: string): bigint {
  const digits = sent.replace(LONG_PREFIX, '');
  if (/^[\da-f]{1,16}$/i.test(digits)) return BigInt(`0x${digits}`);
  if (/^\d{17,20}$/.test(digits)) return BigInt(digits);
  throw new BroadsheetError('invalid_input', 'That is not the id of an item.');
}
