import { sql } from '../sql';

/** Whom something is worked out for. What is for `visitors` rests on public sources alone. */
export type Audience = 'visitors' | 'members';

export const AUDIENCES = ['visitors', 'members'] as const satisfies Audience[];

/** The widest audience of `sources s`, as an expression. */
export const AUDIENCE_OF_SOURCE = sql`CASE s.visibility WHEN 'public' THEN 'visitors' ELSE 'members' END`;
