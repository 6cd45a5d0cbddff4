import { expect, it } from 'vitest';
import { narrowedInput, weakenedOutput } from './compare';
import { fieldsOf } from './fields';

const text = { type: 'string' };
const object = (properties, required = []) => fieldsOf({ properties, required });

it.each([
  ['is gone', object({ a: text }), object({})],
  ['is now required', object({}), object({ a: text }, ['a'])],
  ['takes only integer', object({ a: { type: 'number' } }), object({ a: { type: 'integer' } })],
  ['takes only x', object({ a: { enum: ['x', 'y'] } }), object({ a: { enum: ['x'] } })],
  ['has another default', object({ a: { default: 1 } }), object({ a: { default: 2 } })],
  ['has a tighter maxLength', object({ a: text }), object({ a: { ...text, maxLength: 9 } })],
])('sees that a parameter %s', (fault, old, now) => {
  expect(narrowedInput(old, now)).toEqual([`a ${fault}`]);
});

it.each([
  ['may now be absent', object({ a: text }, ['a']), object({ a: text })],
  ['may now be string,null', object({ a: text }), object({ a: { anyOf: [text, { type: 'null' }] } })],
])('sees that a field %s', (fault, old, now) => {
  expect(weakenedOutput(old, now)).toEqual([`a ${fault}`]);
});
