import { attempt } from 'es-toolkit';
import { z } from 'zod';
import { BroadsheetError } from './errors';

/** A message of our own is a whole sentence and stands alone; one of zod's needs the name of its field. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const causes = result.error.issues
    .slice(0, 3)
    .map(({ path, message }) => (message.endsWith('.') ? message : `${path.join('.') || 'The input'}: ${message}.`));
  throw new BroadsheetError('invalid_input', causes.join(' '));
}

/** For a form's field that holds JSON. */
export function jsonOf<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> {
  return z.preprocess((text) => attempt(() => JSON.parse(String(text)))[1], schema);
}
