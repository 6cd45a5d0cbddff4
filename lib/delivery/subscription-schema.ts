import { z } from 'zod';
import type { Role } from '@/lib/auth/roles';
import { timeZoneName } from '@/lib/core/period-query';
import { WEEKDAYS } from '@/lib/core/time';
import { storable } from '@/lib/text/strings';

/** What an alert can follow, and the least role that may. */
export const ALERTS = {
  search: { label: 'A search', role: 'reader' },
  entity: { label: 'A model or lab', role: 'reader' },
  thread: { label: 'A thread', role: 'reader' },
  coverage: { label: 'Any story that several publishers report', role: 'reader' },
  table: { label: 'Approved changes to the table', role: 'reader' },
  edits: { label: 'Silent edits', role: 'reader' },
  proposals: { label: 'Proposals that wait for review', role: 'reviewer' },
  sources: { label: 'Failing sources', role: 'admin' },
  troubles: { label: 'Trouble with the desk', role: 'admin' },
} as const satisfies Record<string, { label: string; role: Role }>;
export type Alert = keyof typeof ALERTS;

/** These come at their owner's hour, and cover what has arrived since the last time. */
export const SCHEDULED = ['digest', 'question'];

export const CHANNELS = { email: 'Mail', slack: 'Chat', webhook: 'Signed webhook' };
export type Channel = keyof typeof CHANNELS;

const oneOf = <T extends string>(names: Record<T, unknown>) =>
  z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(Object.keys(names) as [T, ...T[]]));

export const subscriptionRequest = z.object({
  kind: oneOf({ alert: 0, digest: 0, question: 0 }),
  channel: oneOf(CHANNELS),
  url: z.string().trim().max(2000).optional().describe('For a webhook of either kind.'),
  about: oneOf(ALERTS)
    .optional()
    .describe(
      'What an alert follows. By default, that of `query`, `entity`, `thread` and `publishers` which is given.',
    ),
  query: z.string().max(200).overwrite(storable).default(''),
  question: z.string().trim().max(2000).overwrite(storable).default('').describe('For a standing question.'),
  entity: z.string().max(80).overwrite(storable).default('').describe('The id or the name of a model or lab.'),
  thread: z.string().max(40).overwrite(storable).default('').describe("A story's `threadId`."),
  source: z.string().max(40).overwrite(storable).default('').describe("Narrows a search or a name to one source's id."),
  publishers: z.coerce.number().int().min(2).max(50).optional(),
  every: oneOf({ day: 0, week: 0 }).default('day'),
  on: z.string().trim().toLowerCase().pipe(z.enum(WEEKDAYS)).default('monday').describe('The day of a weekly one.'),
  at: z
    .string()
    .trim()
    .regex(/^(?:[01]?\d|2[0-3])[:.][0-5]\d$/, 'Write the time as 07:30.')
    .transform((time) => time.replace('.', ':').padStart(5, '0'))
    .default('07:00'),
  timeZone: timeZoneName.optional().describe("By default, the caller's own, or UTC."),
});
export type SubscriptionRequest = z.infer<typeof subscriptionRequest>;
