// What the routes give, for the API reference. A test holds real responses to these.
import { z } from 'zod';
import { ANSWER_KINDS } from '@/lib/ask/kinds';
import { SECTION_NAMES } from '@/lib/headlines/sections';

const id = z.string();
const text = z.string();
const time = z.iso.datetime();

export const listOf = (item: z.ZodType) => z.object({ items: z.array(item), next: text.nullable() });

const modelState = z.enum(['ready', 'loading', 'unavailable', 'off']);

export const statusShape = z.object({
  articles: z.int(),
  archived: z.int(),
  pendingJobs: z.int(),
  embeddings: modelState,
  models: z.record(text, modelState),
});

export const sourceShape = z.looseObject({
  id,
  url: text,
  title: text,
  publisher: text,
  weight: z.number(),
  visibility: z.enum(['public', 'members']),
  lastError: text.nullable(),
});

export const countsShape = z.looseObject({ created: z.int(), existing: z.int() });

export const importShape = countsShape.extend({
  failed: z.array(z.object({ line: z.int(), reason: text })),
  failedCount: z.int(),
  articles: z.array(z.object({ id, title: text })).optional(),
  notices: z.array(text).optional(),
});

export const articleShape = z.object({
  id,
  sourceId: id,
  url: text,
  title: text,
  publisher: text,
  publishedAt: time,
  storyId: id.nullable(),
  archiveUid: text.nullable(),
  tier: text,
  votes: z.int().nullable(),
});

export const fullArticleShape = articleShape.extend({
  text,
  truncated: z.boolean(),
  notices: z.array(text),
  signals: z.array(text),
  injectionFlagged: z.boolean(),
  revisions: z.array(z.object({ id, archiveUid: text.nullable(), capturedAt: time, isEdit: z.boolean() })),
});

const entityRef = z.object({ id, kind: z.enum(['model', 'organisation', 'name']), name: text });
export const entityShape = entityRef.extend({
  aliases: z.array(text),
  maker: entityRef.nullable(),
  family: text.nullable(),
  category: text.nullable(),
});

export const headlineShape = z.object({
  id,
  title: text,
  threadId: id.describe('Shared by the stories of one running affair.'),
  section: z.enum(SECTION_NAMES),
  publishedAt: time,
  excerpt: text,
  entities: z.array(entityRef),
  score: z.number(),
  factors: z.object({ sourceWeight: z.number(), recency: z.number(), coverage: z.number() }),
  note: text.nullable(),
  articles: z.array(z.object({ id, url: text, title: text, publisher: text, tier: text })),
});

const figureShape = z.object({ written: text, phrase: text, publishers: z.array(text), articleId: id });
const storyLink = z.object({ id, title: text });

export const storyShape = headlineShape.extend({
  whatHappened: z.array(z.object({ text, publisher: text, articleId: id, revisionId: id })),
  primarySource: articleShape.nullable(),
  figures: z.array(figureShape.extend({ differing: z.array(figureShape) })),
  reports: z.array(articleShape),
  discussion: z.array(articleShape),
  roundups: z.array(articleShape),
  earlier: z.array(storyLink),
  before: storyLink.nullable().describe('The story before it in its thread.'),
  after: storyLink.nullable().describe('The story after it in its thread.'),
  related: z.array(storyLink).describe('Stories in like words, which may be of another affair.'),
});

export const briefingShape = z.object({ stories: z.array(headlineShape.extend({ summary: text })), markdown: text });

export const hitShape = z.looseObject({
  articleId: id,
  url: text,
  title: text,
  passage: text.max(1200),
  score: z.number(),
  near: z.boolean().describe('Its article lacks some of the words. Near matches come after all the matches.'),
});

export const answerShape = z.looseObject({
  id,
  status: z.enum(['answered', 'not_covered']),
  mode: z.enum(['written', 'quoted']),
  checkedBy: z.enum(['meaning', 'words']).nullable(),
  answer: text,
  withheld: z.int(),
  plan: z.object({
    kind: z.enum(ANSWER_KINDS),
    entities: z.array(entityRef),
    period: z.object({ from: time.optional(), to: time.optional() }).nullable(),
  }),
  saved: z.boolean(),
  expiresAt: time.nullable(),
  citations: z.array(
    z.looseObject({
      n: z.int(),
      articleId: id,
      revisionId: id,
      url: text,
      title: text,
      quote: text,
      archiveUid: text.nullable(),
      page: z.int().optional(),
    }),
  ),
  nearest: z.array(z.looseObject({ articleId: id, url: text, title: text, quote: text })),
  blocks: z.array(z.looseObject({ kind: z.enum(['heading', 'paragraph', 'list', 'table']) })),
  notFound: z.array(text),
  didYouMean: text.nullable(),
  notices: z.array(text),
});

export const originalShape = z.looseObject({
  archiveUid: text,
  bytes: z.int(),
  injectionFlagged: z.boolean(),
  injectionFlags: z.array(text),
  createdAt: time,
  sightings: z.array(z.looseObject({ sourceId: id, url: text.nullable(), seenAt: time })),
});

export const checkpointShape = z.object({ note: text, key: text });

export const consistencyShape = z.object({ path: z.array(z.base64()) });

export const proofShape = consistencyShape.extend({ leaf: z.base64(), index: z.int(), note: text });

const fact = {
  field: text,
  qualifier: text,
  value: z.union([z.number(), text, z.boolean(), z.array(text)]),
  evidence: z.array(z.looseObject({ articleId: id, revisionId: id, quote: text })),
};

export const proposalShape = z.object({ id, modelId: id, model: text, status: text, ...fact });

export const modelShape = z.object({
  id,
  name: text,
  facts: z.array(z.looseObject({ ...fact, asOf: time, approvedAt: time })),
});

export const auditShape = z.looseObject({
  feature: text,
  model: text,
  promptHash: text,
  latencyMs: z.int().nullable(),
  outcome: text,
  createdAt: time,
});

export const problemShape = z.object({ type: text, title: text, status: z.int(), code: text, detail: text });

export const checkShape = z.object({
  sentences: z.array(
    z.object({
      text,
      start: z.int(),
      end: z.int(),
      verdict: z.enum(['supported', 'contradicted', 'unsupported']),
      unchecked: z.enum(['code', 'no_claim', 'no_subject', 'too_long']).optional(),
      readAs: text.optional(),
      checkedBy: z.enum(['meaning', 'words']),
      citations: answerShape.shape.citations,
      outweighed: answerShape.shape.citations.optional(),
      nearest: answerShape.shape.citations.describe('For an unsupported sentence, the closest that the archive has.'),
    }),
  ),
});

export const subscriptionShape = z.looseObject({
  id,
  kind: z.enum(['alert', 'digest', 'question']),
  about: text,
  label: text,
  channel: text,
  pausedBecause: text.nullable(),
  secret: text.optional(),
  deliveries: z.array(
    z.object({
      id,
      kind: text,
      state: z.enum(['waiting', 'sent', 'refused', 'dropped']),
      tries: z.int(),
      lastError: text.nullable(),
      createdAt: time,
    }),
  ),
});
