import type { z } from 'zod';

type Issue = z.core.$ZodIssue;

const TYPES: Partial<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

const FORMATS: Partial<Record<string, string>> = {
  date: 'a day, written as 2026-03-05',
  email: 'a mail address',
  url: 'a web address',
};

function describeBound(origin: string, side: 'at least' | 'at most', bound: number | bigint): string {
  const amount = `${side} ${bound.toLocaleString('en')}`;
  const ending = bound === 1 ? '' : 's';
  if (origin === 'string') return `must have ${amount} character${ending}`;
  return origin === 'array' ? `must have ${amount} item${ending}` : `must be ${amount}`;
}

/** What is wrong with a value, as the end of a sentence that starts with its name. The issue must report its input. */
export function describeIssue(issue: Issue): string {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'is missing' : `must be ${TYPES[issue.expected] ?? 'of another kind'}`;
    case 'too_small':
      if (issue.input === '') return 'must not be empty';
      if (issue.inclusive === false) return `must be more than ${issue.minimum}`;
      return describeBound(issue.origin, 'at least', issue.minimum);
    case 'too_big':
      if (issue.inclusive === false) return `must be less than ${issue.maximum}`;
      return describeBound(issue.origin, 'at most', issue.maximum);
    case 'invalid_value':
      return `must be ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(issue.values.map(String))}`;
    case 'invalid_format':
      return FORMATS[issue.format] ? `must be ${FORMATS[issue.format]}` : 'is not written in the expected way';
    case 'unrecognized_keys':
      return `has no place for ${issue.keys.join(', ')}`;
    default:
      return 'is not valid';
  }
}
