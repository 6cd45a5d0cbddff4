import { expect, it } from 'vitest';
import { z } from 'zod';
import { tableQuery } from '@/lib/capabilities/table';
import { asKey, parseInput } from '@/lib/core/parse-input';
import { newSource } from '@/lib/sources/source-schema';

const url = 'https://a.example';

it.each([
  ['“Price” must be at least 0.', tableQuery, { price: '-1' }],
  ['“Output price” must be a number.', tableQuery, { outputPrice: 'cheap' }],
  ['“Requests” must be a whole number.', tableQuery, { requests: '1.5' }],
  ['“Input tokens” must be at most 10,000,000.', tableQuery, { inputTokens: '1e9' }],
  ['“Search” must have at most 200 characters.', tableQuery, { q: 'a'.repeat(201) }],
  ['“Order” must be asc or desc.', tableQuery, { order: 'up' }],
  ['“Released from” must be a day, written as 2026-03-05.', tableQuery, { releasedFrom: 'May' }],
  ['“Address” is missing.', newSource, {}],
  ['“Collaborators” must be text.', newSource, { url, collaborators: [1] }],
  ['The input must be an object.', newSource, []],
  ['“Name” must not be empty.', z.object({ name: z.string().min(1) }), { name: '' }],
  ['A cookie or a token is one line of plain ASCII.', newSource, { url, cookie: 'é' }],
])('tells a person: %s', (message, schema, input) => {
  expect(() => parseInput(schema, input)).toThrow(expect.objectContaining({ code: 'invalid_input', message }));
});

it('names a field to a program by its key', () => {
  expect(() => parseInput(tableQuery, { outputPrice: '-1' }, asKey)).toThrow('`outputPrice` must be at least 0.');
});
