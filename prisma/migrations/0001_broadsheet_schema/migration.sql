CREATE EXTENSION IF NOT EXISTS vector;

CREATE TYPE "revision_origin" AS ENUM ('entry', 'page', 'watch', 'import');

CREATE TYPE "proposal_status" AS ENUM ('pending', 'approved', 'rejected', 'corrected', 'withdrawn');

CREATE TYPE "role" AS ENUM ('reader', 'reviewer', 'admin');

CREATE TYPE "link_purpose" AS ENUM ('setup', 'invite', 'reset');

CREATE TYPE "source_format" AS ENUM ('feed', 'listing', 'page', 'import', 'sample');

CREATE TYPE "source_kind" AS ENUM ('publication', 'community');

CREATE TABLE "raw_archive" (
    "archive_uid" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "source_ref" TEXT,
    "title" TEXT,
    "content" BYTEA,
    "content_sha256" TEXT NOT NULL,
    "injection_flagged" BOOLEAN NOT NULL,
    "injection_flags" TEXT[],
    "source_timestamp" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "erased_at" TIMESTAMPTZ(3),

    CONSTRAINT "raw_archive_pkey" PRIMARY KEY ("archive_uid")
);

CREATE TABLE "sightings" (
    "id" TEXT NOT NULL,
    "archive_uid" TEXT NOT NULL,
    "source_id" TEXT NOT NULL,
    "article_id" TEXT,
    "url_key" TEXT NOT NULL,
    "url" TEXT,
    "title" TEXT,
    "author" TEXT,
    "published_at" TIMESTAMPTZ(3),
    "content_type" TEXT,
    "seen_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "erased_at" TIMESTAMPTZ(3),

    CONSTRAINT "sightings_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "tombstones" (
    "kind" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "user_id" TEXT,
    "reason" TEXT NOT NULL,
    "erased_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "tombstones_pkey" PRIMARY KEY ("hash","kind")
);

CREATE TABLE "articles" (
    "id" TEXT NOT NULL,
    "source_id" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "url_key" TEXT NOT NULL,
    "item_keys" JSONB NOT NULL,
    "guid_key" TEXT,
    "revision_id" TEXT NOT NULL,
    "archive_uid" TEXT,
    "title" TEXT NOT NULL,
    "author" TEXT,
    "excerpt" TEXT NOT NULL,
    "tier" TEXT NOT NULL,
    "signals" TEXT[],
    "injection_flags" TEXT[],
    "linked_domain" TEXT,
    "published_at" TIMESTAMPTZ(3) NOT NULL,
    "first_seen_at" TIMESTAMPTZ(3) NOT NULL,
    "ranked_at" TIMESTAMPTZ(3) NOT NULL,
    "edited_at" TIMESTAMPTZ(3),
    "page_checked_at" TIMESTAMPTZ(3),
    "next_check_at" TIMESTAMPTZ(3),
    "page_error" TEXT,
    "story_id" TEXT,
    "story_features" JSONB,
    "copy_of" TEXT,

    CONSTRAINT "articles_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "revisions" (
    "id" TEXT NOT NULL,
    "article_id" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "origin" "revision_origin" NOT NULL,
    "is_edit" BOOLEAN NOT NULL,
    "archive_uid" TEXT,
    "sighting_id" TEXT,
    "text_key" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "blocks" JSONB,
    "captured_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "revisions_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "stories" (
    "id" TEXT NOT NULL,
    "merged_into" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "stories_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "notes" (
    "story_id" TEXT NOT NULL,
    "revision_ids" TEXT[],
    "text" TEXT,

    CONSTRAINT "notes_pkey" PRIMARY KEY ("story_id")
);

CREATE TABLE "model_calls" (
    "id" TEXT NOT NULL,
    "feature" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "prompt_hash" TEXT NOT NULL,
    "article_ids" TEXT[],
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "model_calls_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "model_call_outcomes" (
    "call_id" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "reason" TEXT,
    "latency_ms" INTEGER NOT NULL,
    "input_tokens" INTEGER NOT NULL,
    "output_tokens" INTEGER NOT NULL,

    CONSTRAINT "model_call_outcomes_pkey" PRIMARY KEY ("call_id")
);

CREATE TABLE "ai_models" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "merged_into" TEXT,

    CONSTRAINT "ai_models_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "model_aliases" (
    "key" TEXT NOT NULL,
    "model_id" TEXT NOT NULL,

    CONSTRAINT "model_aliases_pkey" PRIMARY KEY ("key")
);

CREATE TABLE "proposals" (
    "id" TEXT NOT NULL,
    "model_id" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "qualifier" TEXT NOT NULL,
    "value" JSONB NOT NULL,
    "fact_key" TEXT NOT NULL,
    "source_id" TEXT NOT NULL,
    "as_of" TIMESTAMPTZ(3),
    "status" "proposal_status" NOT NULL DEFAULT 'pending',
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "proposals_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "evidence" (
    "proposal_id" TEXT NOT NULL,
    "revision_id" TEXT NOT NULL,
    "quote" TEXT NOT NULL,
    "reviewed" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "evidence_pkey" PRIMARY KEY ("proposal_id","revision_id")
);

CREATE TABLE "decisions" (
    "id" TEXT NOT NULL,
    "proposal_id" TEXT NOT NULL,
    "verdict" "proposal_status" NOT NULL,
    "user_id" TEXT,
    "reason" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "decisions_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "users" (
    "id" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT,
    "role" "role" NOT NULL,
    "password_hash" TEXT NOT NULL,
    "session_epoch" INTEGER NOT NULL DEFAULT 0,
    "disabled" BOOLEAN NOT NULL DEFAULT false,
    "muted_words" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "last_seen_at" TIMESTAMPTZ(3),
    "last_visit_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "api_tokens" (
    "id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "api_tokens_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "one_time_links" (
    "hash" TEXT NOT NULL,
    "purpose" "link_purpose" NOT NULL,
    "email" TEXT,
    "role" "role" NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "one_time_links_pkey" PRIMARY KEY ("hash")
);

CREATE TABLE "story_marks" (
    "user_id" TEXT NOT NULL,
    "story_id" TEXT NOT NULL,
    "read" BOOLEAN NOT NULL DEFAULT false,
    "saved" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "story_marks_pkey" PRIMARY KEY ("user_id","story_id")
);

CREATE TABLE "followed_searches" (
    "id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "query" TEXT NOT NULL,
    "seen_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "followed_searches_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "muted_sources" (
    "user_id" TEXT NOT NULL,
    "source_id" TEXT NOT NULL,

    CONSTRAINT "muted_sources_pkey" PRIMARY KEY ("user_id","source_id")
);

CREATE TABLE "leases" (
    "key" TEXT NOT NULL,
    "holder" TEXT NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "leases_pkey" PRIMARY KEY ("key")
);

CREATE TABLE "rate_limits" (
    "key" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "resets_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "rate_limits_pkey" PRIMARY KEY ("key")
);

CREATE TABLE "passages" (
    "id" TEXT NOT NULL,
    "article_id" TEXT NOT NULL,
    "revision_id" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "terms" tsvector NOT NULL,
    "term_count" INTEGER NOT NULL,

    CONSTRAINT "passages_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "passage_vectors" (
    "passage_id" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "embedding" vector NOT NULL,

    CONSTRAINT "passage_vectors_pkey" PRIMARY KEY ("passage_id","model")
);

CREATE TABLE "term_stats" (
    "term" TEXT NOT NULL,
    "count" BIGINT NOT NULL,

    CONSTRAINT "term_stats_pkey" PRIMARY KEY ("term")
);

CREATE TABLE "answers" (
    "id" TEXT NOT NULL,
    "user_id" TEXT,
    "question" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "mode" TEXT NOT NULL,
    "withheld" INTEGER NOT NULL,
    "context" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "answers_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "answer_sentences" (
    "id" TEXT NOT NULL,
    "answer_id" TEXT NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "answer_sentences_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "citations" (
    "sentence_id" TEXT NOT NULL,
    "n" INTEGER NOT NULL,
    "revision_id" TEXT NOT NULL,
    "quote" TEXT NOT NULL,

    CONSTRAINT "citations_pkey" PRIMARY KEY ("sentence_id","n")
);

CREATE TABLE "publishers" (
    "id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "publishers_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "sources" (
    "id" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "url_key" TEXT NOT NULL,
    "former_url_key" TEXT,
    "format" "source_format" NOT NULL DEFAULT 'feed',
    "selector" TEXT,
    "title" TEXT,
    "topic" TEXT,
    "publisher_id" TEXT NOT NULL,
    "weight" DOUBLE PRECISION NOT NULL DEFAULT 1,
    "kind" "source_kind" NOT NULL DEFAULT 'publication',
    "tier" TEXT NOT NULL DEFAULT 'external',
    "roster" JSONB NOT NULL DEFAULT '{}',
    "collaborators" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "full_text" BOOLEAN NOT NULL DEFAULT true,
    "paused" BOOLEAN NOT NULL DEFAULT false,
    "etag" TEXT,
    "last_modified" TEXT,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "last_error" TEXT,
    "last_crawled_at" TIMESTAMPTZ(3),
    "next_crawl_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "removed_at" TIMESTAMPTZ(3),

    CONSTRAINT "sources_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "origins" (
    "key" TEXT NOT NULL,
    "blocked_until" TIMESTAMPTZ(3),
    "robots" TEXT,
    "robots_until" TIMESTAMPTZ(3),

    CONSTRAINT "origins_pkey" PRIMARY KEY ("key")
);

CREATE TABLE "denied_names" (
    "name" TEXT NOT NULL,

    CONSTRAINT "denied_names_pkey" PRIMARY KEY ("name")
);

CREATE INDEX "raw_archive_source_source_ref_idx" ON "raw_archive"("source", "source_ref");

CREATE INDEX "raw_archive_created_at_idx" ON "raw_archive"("created_at");

CREATE INDEX "sightings_archive_uid_idx" ON "sightings"("archive_uid");

CREATE INDEX "sightings_source_id_idx" ON "sightings"("source_id");

CREATE INDEX "sightings_article_id_idx" ON "sightings"("article_id");

CREATE INDEX "articles_url_key_idx" ON "articles"("url_key");

CREATE INDEX "articles_source_id_guid_key_idx" ON "articles"("source_id", "guid_key");

CREATE INDEX "articles_source_id_ranked_at_idx" ON "articles"("source_id", "ranked_at");

CREATE INDEX "articles_ranked_at_idx" ON "articles"("ranked_at");

CREATE INDEX "articles_story_id_idx" ON "articles"("story_id");

CREATE INDEX "articles_next_check_at_idx" ON "articles"("next_check_at");

CREATE INDEX "revisions_archive_uid_idx" ON "revisions"("archive_uid");

CREATE UNIQUE INDEX "revisions_article_id_number_key" ON "revisions"("article_id", "number");

CREATE INDEX "model_calls_created_at_idx" ON "model_calls"("created_at");

CREATE INDEX "model_aliases_model_id_idx" ON "model_aliases"("model_id");

CREATE INDEX "proposals_model_id_fact_key_idx" ON "proposals"("model_id", "fact_key");

CREATE INDEX "proposals_status_id_idx" ON "proposals"("status", "id");

CREATE INDEX "evidence_revision_id_idx" ON "evidence"("revision_id");

CREATE INDEX "decisions_created_at_idx" ON "decisions"("created_at");

CREATE UNIQUE INDEX "decisions_proposal_id_verdict_key" ON "decisions"("proposal_id", "verdict");

CREATE UNIQUE INDEX "users_email_key" ON "users"("email");

CREATE UNIQUE INDEX "api_tokens_hash_key" ON "api_tokens"("hash");

CREATE INDEX "api_tokens_user_id_idx" ON "api_tokens"("user_id");

CREATE INDEX "story_marks_story_id_idx" ON "story_marks"("story_id");

CREATE UNIQUE INDEX "followed_searches_user_id_query_key" ON "followed_searches"("user_id", "query");

CREATE INDEX "passages_article_id_idx" ON "passages"("article_id");

CREATE INDEX "passages_terms_idx" ON "passages" USING GIN ("terms");

CREATE INDEX "answers_user_id_created_at_idx" ON "answers"("user_id", "created_at");

CREATE INDEX "answer_sentences_answer_id_idx" ON "answer_sentences"("answer_id");

CREATE INDEX "citations_revision_id_idx" ON "citations"("revision_id");

CREATE UNIQUE INDEX "publishers_key_key" ON "publishers"("key");

CREATE UNIQUE INDEX "sources_url_key_key" ON "sources"("url_key");

CREATE INDEX "sources_next_crawl_at_idx" ON "sources"("next_crawl_at");

CREATE INDEX "sources_former_url_key_idx" ON "sources"("former_url_key");

ALTER TABLE "sightings" ADD CONSTRAINT "sightings_archive_uid_fkey" FOREIGN KEY ("archive_uid") REFERENCES "raw_archive"("archive_uid") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "sightings" ADD CONSTRAINT "sightings_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "sources"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "tombstones" ADD CONSTRAINT "tombstones_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "articles" ADD CONSTRAINT "articles_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "sources"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "articles" ADD CONSTRAINT "articles_story_id_fkey" FOREIGN KEY ("story_id") REFERENCES "stories"("id") ON DELETE SET NULL ON UPDATE CASCADE;

ALTER TABLE "revisions" ADD CONSTRAINT "revisions_article_id_fkey" FOREIGN KEY ("article_id") REFERENCES "articles"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "revisions" ADD CONSTRAINT "revisions_archive_uid_fkey" FOREIGN KEY ("archive_uid") REFERENCES "raw_archive"("archive_uid") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "revisions" ADD CONSTRAINT "revisions_sighting_id_fkey" FOREIGN KEY ("sighting_id") REFERENCES "sightings"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "notes" ADD CONSTRAINT "notes_story_id_fkey" FOREIGN KEY ("story_id") REFERENCES "stories"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "model_call_outcomes" ADD CONSTRAINT "model_call_outcomes_call_id_fkey" FOREIGN KEY ("call_id") REFERENCES "model_calls"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "model_aliases" ADD CONSTRAINT "model_aliases_model_id_fkey" FOREIGN KEY ("model_id") REFERENCES "ai_models"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "proposals" ADD CONSTRAINT "proposals_model_id_fkey" FOREIGN KEY ("model_id") REFERENCES "ai_models"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "evidence" ADD CONSTRAINT "evidence_proposal_id_fkey" FOREIGN KEY ("proposal_id") REFERENCES "proposals"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "evidence" ADD CONSTRAINT "evidence_revision_id_fkey" FOREIGN KEY ("revision_id") REFERENCES "revisions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "decisions" ADD CONSTRAINT "decisions_proposal_id_fkey" FOREIGN KEY ("proposal_id") REFERENCES "proposals"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "decisions" ADD CONSTRAINT "decisions_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "api_tokens" ADD CONSTRAINT "api_tokens_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "story_marks" ADD CONSTRAINT "story_marks_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "story_marks" ADD CONSTRAINT "story_marks_story_id_fkey" FOREIGN KEY ("story_id") REFERENCES "stories"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "followed_searches" ADD CONSTRAINT "followed_searches_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "muted_sources" ADD CONSTRAINT "muted_sources_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "muted_sources" ADD CONSTRAINT "muted_sources_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "sources"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "passages" ADD CONSTRAINT "passages_article_id_fkey" FOREIGN KEY ("article_id") REFERENCES "articles"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "passage_vectors" ADD CONSTRAINT "passage_vectors_passage_id_fkey" FOREIGN KEY ("passage_id") REFERENCES "passages"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "answers" ADD CONSTRAINT "answers_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "answer_sentences" ADD CONSTRAINT "answer_sentences_answer_id_fkey" FOREIGN KEY ("answer_id") REFERENCES "answers"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "citations" ADD CONSTRAINT "citations_sentence_id_fkey" FOREIGN KEY ("sentence_id") REFERENCES "answer_sentences"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "citations" ADD CONSTRAINT "citations_revision_id_fkey" FOREIGN KEY ("revision_id") REFERENCES "revisions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "sources" ADD CONSTRAINT "sources_publisher_id_fkey" FOREIGN KEY ("publisher_id") REFERENCES "publishers"("id") ON DELETE RESTRICT ON UPDATE CASCADE;


-- Search reads the terms of thousands of passages at a time, so they stay in the row, uncompressed.
ALTER TABLE "passages" SET (toast_tuple_target = 8160);
