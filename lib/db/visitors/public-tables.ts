// All that exists for a visitor. Each entry becomes a view that takes its table's name on a visitor's connection.
// A table or column that is not listed here is an error there, so a new one stays private until somebody lists it.
//
// A view only chooses rows and columns. Where visitors must see another value than members do, the writer stores it in
// a `public_` column, worked out from public sources alone.

export interface PublicTable {
  /** SQL, on the table as `t`. */
  columns: string;
  rows: string;
}

const ALL_ROWS = 'true';

const ofMembers = (sourceId: string): string =>
  `EXISTS (SELECT FROM public.sources s WHERE s.id = ${sourceId} AND s.visibility <> 'public')`;

const isPublicArticle = (articleId: string): string =>
  `NOT EXISTS (SELECT FROM public.articles a JOIN public.sources s ON s.id = a.source_id
    WHERE a.id = ${articleId} AND s.visibility <> 'public')`;

const isPublicRevision = (revisionId: string): string =>
  `NOT EXISTS (SELECT FROM public.revisions r JOIN public.articles a ON a.id = r.article_id
    JOIN public.sources s ON s.id = a.source_id WHERE r.id = ${revisionId} AND s.visibility <> 'public')`;

/** In order: a table's bare name means its view above, and `public.` its whole table. */
export const PUBLIC_TABLES: Record<string, PublicTable> = {
  sources: {
    columns: 'id, format, title, topic, publisher_id, weight, kind, visibility, ai_only, least_votes, removed_at',
    rows: `visibility = 'public'`,
  },
  publishers: { columns: 'id, key, name', rows: 'EXISTS (SELECT FROM sources WHERE publisher_id = t.id)' },
  articles: {
    columns: `id, source_id, url, url_key, revision_id, archive_uid, title, author, excerpt, tier, signals,
      injection_flags, linked_domain, published_at, first_seen_at, ranked_at, edited_at, page_checked_at, page_error,
      story_id, story_features, section, section_chances, form, on_ai, link_keys, votes, copy_of`,
    rows: `NOT ${ofMembers('t.source_id')}`,
  },
  revisions: {
    columns: `id, article_id, number, origin, is_edit, archive_uid, title, text, blocks, is_cut, page_starts,
      textless_pages, captured_at`,
    rows: isPublicArticle('t.article_id'),
  },
  sightings: {
    columns: 'id, archive_uid, article_id, erased_at',
    rows: `NOT ${ofMembers('t.source_id')} AND ${isPublicArticle('t.article_id')}`,
  },
  raw_archive: {
    columns: 'archive_uid, injection_flagged, erased_at',
    rows: 'EXISTS (SELECT FROM sightings WHERE archive_uid = t.archive_uid)',
  },
  // Read only to count the public originals that were erased.
  tombstones: { columns: 'kind, hash, user_id, erased_at', rows: ALL_ROWS },

  stories: {
    columns: 'id, merged_into, section, thread_id, is_settled',
    rows: 'EXISTS (SELECT FROM articles WHERE story_id = coalesce(t.merged_into, t.id))',
  },
  notes: {
    columns: 'story_id, is_public, of_thread, revision_ids, text',
    rows: `is_public AND ${isPublicRevision('ANY(t.revision_ids)')}`,
  },

  passages: { columns: 'id, article_id, revision_id, text, terms, term_count', rows: isPublicArticle('t.article_id') },
  // A vector holds no word, and is reached only through its passage.
  passage_vectors: { columns: 'passage_id, model, embedding', rows: ALL_ROWS },
  term_stats: { columns: 'term, count - members_count AS count', rows: 'count > members_count' },

  entities: {
    columns:
      'id, kind, category, merged_into, public_name AS name, public_family AS family, public_maker_id AS maker_id',
    rows: 'public_name IS NOT NULL',
  },
  entity_aliases: {
    columns: 'key, entity_id, public_written AS written, public_origin AS origin',
    rows: 'public_origin IS NOT NULL',
  },
  mentions: {
    columns: 'article_id, entity_id, key, in_title, at',
    rows: `is_public AND ${isPublicArticle('t.article_id')}`,
  },
  name_uses: { columns: 'key, article_id, written, is_inside, ends_phrase', rows: isPublicArticle('t.article_id') },

  proposals: {
    columns:
      'id, model_id, field, qualifier, value, source_id, status, public_as_of AS as_of, public_present AS present',
    rows: 'is_public',
  },
  evidence: {
    columns: 'proposal_id, revision_id, quote, stated_at, reviewed',
    rows: isPublicRevision('t.revision_id'),
  },
  decisions: {
    columns: `id, proposal_id, verdict, user_id, reason, batch_id, created_at, public_previous_id AS previous_id,
      public_is_earlier AND EXISTS (SELECT FROM proposals WHERE id = t.public_previous_id) AS is_earlier`,
    rows: 'EXISTS (SELECT FROM proposals WHERE id = t.proposal_id)',
  },
  // The name that a reviewer chose to show beside their decisions.
  users: { columns: 'id, name', rows: ALL_ROWS },

  answers: {
    columns: `id, user_id, question, status, mode, withheld, context, is_public, created_at, expires_at, story_id,
      of_thread`,
    rows: `is_public
      AND NOT EXISTS (SELECT FROM public.answer_sentences sentence JOIN public.citations c ON c.sentence_id = sentence.id
        WHERE sentence.answer_id = t.id AND role <> 'unconfirmed' AND NOT ${isPublicRevision('c.revision_id')})`,
  },
  answer_sentences: {
    columns: 'id, answer_id, text, role, place, working',
    rows: `role <> 'unconfirmed' AND EXISTS (SELECT FROM answers WHERE id = t.answer_id)`,
  },
  citations: {
    columns: 'sentence_id, n, revision_id, quote',
    rows: 'EXISTS (SELECT FROM answer_sentences WHERE id = t.sentence_id)',
  },

  briefings: {
    columns: 'id, heading, is_public',
    rows: `is_public AND NOT EXISTS (SELECT FROM public.briefing_items item
      WHERE item.briefing_id = t.id AND NOT ${isPublicRevision('ANY(item.revision_ids)')})`,
  },
  briefing_items: {
    columns: 'briefing_id, place, section, item, revision_ids',
    rows: 'EXISTS (SELECT FROM briefings WHERE id = t.briefing_id)',
  },

  model_calls: { columns: 'id, created_at', rows: isPublicArticle('ANY(t.article_ids)') },
  model_call_outcomes: {
    columns: 'call_id, outcome',
    rows: 'EXISTS (SELECT FROM model_calls WHERE id = t.call_id)',
  },

  // Where the log ends tells whether a kept page is still good. It is never shown.
  events: { columns: 'id', rows: ALL_ROWS },
  // Visitors' own allowances, by hashes.
  rate_limits: { columns: 'key, points, expire', rows: ALL_ROWS },
  shown_quotes: { columns: 'visitor_key, article_id, quote_key, length, expires_at', rows: ALL_ROWS },
};
