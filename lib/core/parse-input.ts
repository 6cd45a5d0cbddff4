import { attempt, lowerCase, upperFirst } from 'es-toolkit';
import { z } from 'zod';
import { describeIssue } from './describe-issue';
import { BroadsheetError } from './errors';

type NameField = (path: PropertyKey[]) => string;

/** Fields whose names are short for the sake of addresses. */
const LABELS: Partial<Record<string, string>> = { q: 'search', url: 'address' };

/** As a form would label it: “Output price”. */
const inWords: NameField = (path) => {
  const field = path.findLast((step) => typeof step === 'string') ?? 'input';
  return `“${upperFirst(LABELS[field] ?? lowerCase(field))}”`;
};

/** As a program wrote it: `outputPrice`. */
export const asKey: NameField = (path) => `\`${path.join('.')}\``;

/** A message of our own is a whole sentence and stands alone. One of zod's is replaced by a sentence about its field. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  nameField = inWords,
): z.output<Schema> {
  const result = schema.safeParse(input, { reportInput: true });
  if (result.success) return result.data;
  const causes = result.error.issues.slice(0, 3).map((issue) => {
    if (issue.message.endsWith('.')) return issue.message;
    return `${issue.path.length > 0 ? nameField(issue.path) : 'The input'} ${describeIssue(issue)}.`;
  });
  throw new BroadsheetError('invalid_input', causes.join(' '));
}

/** For a form's field that holds JSON. */
export function jsonOf<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> {
  return z.preprocess((text) => attempt(() => JSON.parse(String(text)))[1], schema);
}
