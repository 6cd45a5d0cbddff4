import { ARCHIVE_TABLE } from '@/lib/archive/raw-archive';
import type { Derivation } from '@/lib/articles/derivation';
import { SAVED_ANSWERS } from '@/lib/ask/derived';
import { BRIEFINGS } from '@/lib/briefings/derived';
import { FACTS } from '@/lib/capabilities/derived';
import { NAMES } from '@/lib/entities/derived';
import { STORY_FEATURES } from '@/lib/headlines/derived';
import { NOTES } from '@/lib/notes/derived';
import { SEARCH_INDEX } from '@/lib/search/derived';

// A test holds every table of the schema to one of these three lists.

/** All that is made from articles. Erasure, the denylist and a change of tier walk it. */
export const DERIVATIONS: Derivation[] = [SAVED_ANSWERS, NOTES, BRIEFINGS, NAMES, FACTS, SEARCH_INDEX, STORY_FEATURES];

/** What the rest derives from. erase.ts and rebuild.ts see to these themselves. */
export const ARTICLE_TABLES = [ARCHIVE_TABLE, 'sightings', 'log_salts', 'log_backlog', 'articles', 'revisions'];

/** These hold ids, hashes and codes, or what people typed, or what a source says of itself, and no word of an article. */
export const FREE_OF_ARTICLE_TEXT = [
  [
    'tombstones',
    'erased_entries',
    'events',
    'decisions',
    'model_calls',
    'model_call_outcomes',
    'stories',
    'hidden_names',
  ],
  ['log_leaves', 'log_key'],
  ['troubles', 'tallies'],
  ['users', 'api_tokens', 'one_time_links', 'story_marks', 'followed_searches', 'muted_sources', 'answers'],
  ['sessions', 'secrets', 'identities', 'joining_domains', 'shown_quotes', 'article_marks', 'picked_items'],
  ['subscriptions', 'ended_subscriptions', 'alerted', 'messages', 'closed_sources', 'briefings', 'thread_visits'],
  ['sources', 'publishers', 'origins', 'denied_names', 'leases', 'rate_limits', 'upgrade_steps', '_prisma_migrations'],
].flat();
