import { raw, sql, type Sql } from '@/lib/db/sql';

/** As a number, it does not depend on the session's time zone. */
const milliseconds = (column: string): Sql => sql`(extract(epoch FROM ${raw(column)}) * 1000)::float8`;

/** Hex and digits read the same in every version of Postgres, as its JSON need not. */
const hex = (column: string): Sql => sql`coalesce(encode(convert_to(${raw(column)}, 'UTF8'), 'hex'), '-')`;
const digits = (column: string): Sql => sql`coalesce(round(extract(epoch FROM ${raw(column)}) * 1000)::text, '-')`;

/** The columns of a `LoggedSighting`, from the sighting `s` and its original `o`. Leaves rest on `details`, so it cannot change. */
export const LOGGED_SIGHTING = sql`s.archive_uid AS uid,
  ${milliseconds('s.seen_at')} AS "seenAt", ${milliseconds('s.erased_at')} AS "erasedAt",
  encode(sha256(convert_to(concat_ws(' ', ${hex('s.id')}, ${hex('s.source_id')}, ${hex('s.article_id')}, ${hex('s.url_key')}, ${hex('s.url')},
    ${hex('s.title')}, ${hex('s.author')}, ${hex('s.content_type')}, ${digits('s.published_at')},
    ${digits('o.created_at')}), 'UTF8')), 'hex') AS details`;
