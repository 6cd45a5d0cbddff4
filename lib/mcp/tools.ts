import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { summariesById } from '@/lib/articles/article-summary';
import { readArticle } from '@/lib/articles/read-article';
import { answerForApi } from '@/lib/ask/answer-text';
import { ask } from '@/lib/ask/ask';
import { askRequest } from '@/lib/ask/request';
import { checkDraft } from '@/lib/drafts/check-draft';
import { checkRequest } from '@/lib/drafts/draft';
import type { Caller } from '@/lib/auth/rate-limit';
import type { Role } from '@/lib/auth/roles';
import { withEvidence } from '@/lib/capabilities/approved-facts';
import { showField, showValue } from '@/lib/capabilities/show-value';
import { tablePage } from '@/lib/capabilities/table';
import { isoDay } from '@/lib/core/time';
import { entitiesQuery, listEntities, storiesNaming } from '@/lib/entities/entities';
import { describeStories, headlinesQuery, rankedAt } from '@/lib/headlines/stories';
import { NO_MUTES } from '@/lib/reading/mutes';
import { readStory } from '@/lib/reading/read-story';
import type { Runtime } from '@/lib/runtime/runtime';
import { searchAs } from '@/lib/search/search-as';
import { searchQuery } from '@/lib/search/search-passages';
import { visibility } from '@/lib/sources/source-schema';
import { partOf, storable } from '@/lib/text/strings';
import { asOutsider, composed } from '@/lib/trust/sanitize-content';
import { addByHand } from '@/lib/upkeep/add-by-hand';
import { entityHref } from '@/lib/web/href';
import { type ToolResult, findingOf, untrustedResult } from './untrusted-result';

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  role: Role;
  description: string;
  input: Input;
  run(
    input: z.output<Input>,
    call: { runtime: Runtime; caller: Caller; site: string; signal: AbortSignal },
  ): Promise<CallToolResult>;
}

const tool = <Input extends z.ZodObject>(spec: Tool<Input>): Tool => spec as unknown as Tool;

/** An article is given in parts of this many characters. */
const PART = 20_000;
const limit = z.int().min(1).max(50).default(10);
const id = z.string().max(64).overwrite(storable);

/** There is no tool that gives an original, and none that decides on a fact. */
export const TOOLS: Record<string, Tool> = {
  headlines: tool({
    role: 'reader',
    description: 'The top stories of the 72 hours before a time, best first.',
    input: z.object({ at: headlinesQuery.shape.at, limit }),
    async run({ at = new Date(), limit: most }, { runtime: { db }, site }) {
      const stories = await describeStories(db, (await rankedAt(db, at)).slice(0, most));
      return untrustedResult(
        stories.map(({ lead, score, independentReports }) => {
          const finding = findingOf(site, lead, lead.excerpt);
          return { ...finding, facts: { ...finding.facts, score, publishers: independentReports } };
        }),
      );
    },
  }),

  search: tool({
    role: 'reader',
    description: 'Find passages in the archive, best first. Those marked `near` lack some of the words, and come last.',
    input: searchQuery.pick({ q: true, from: true, to: true, order: true }).extend({ limit }),
    async run(query, { runtime, caller, site }) {
      const { items } = await searchAs(runtime, caller, query);
      return untrustedResult(
        items.map(({ article, text, near }) => {
          const finding = findingOf(site, article, text);
          return { ...finding, facts: { ...finding.facts, near } };
        }),
      );
    },
  }),

  ask: tool({
    role: 'reader',
    description: 'Answer a question from the archive. Each sentence is checked against the passage that it cites.',
    input: askRequest.pick({ question: true, from: true, to: true, storyId: true }),
    async run(request, { runtime, caller, site, signal }) {
      const {
        id: answerId,
        status,
        mode,
        withheld,
        answer,
        notices,
        citations,
        nearest,
      } = answerForApi(await ask(runtime, request, caller, signal));
      const quotes = [...citations, ...nearest].map(({ n, articleId, tier, flagged, title, publisher, quote }) => ({
        facts: { [status === 'answered' ? 'citation' : 'nearest']: n, articleId, tier, flagged },
        title,
        publisher,
        text: quote,
      }));
      return untrustedResult([
        ...quotes,
        {
          facts: { status, mode, withheld, link: `${site}/ask/${answerId}` },
          title: composed`The answer`,
          text: asOutsider([answer, ...notices].join('\n')),
        },
      ]);
    },
  }),

  check: tool({
    role: 'reader',
    description:
      'Check each sentence of a draft against the archive: supported, contradicted or unsupported, with the quotes.',
    input: checkRequest,
    async run(request, { runtime, caller, signal }) {
      const { sentences } = await checkDraft(runtime, request, caller, { signal });
      return untrustedResult(
        sentences.flatMap(({ text, verdict, unchecked, checkedBy, citations }, index): ToolResult[] => [
          {
            facts: { sentence: index + 1, verdict, ...(unchecked && { unchecked }), checkedBy },
            text: asOutsider(text),
          },
          ...citations.map(({ articleId, tier, flagged, title, publisher, quote }) => ({
            facts: { quoteFor: index + 1, articleId, tier, flagged },
            title,
            publisher,
            text: quote,
          })),
        ]),
      );
    },
  }),

  read_article: tool({
    role: 'reader',
    description: "An article's sanitized text. A long one comes in parts.",
    input: z.object({ articleId: id, part: z.int().min(1).default(1) }),
    async run({ articleId, part }, { runtime, site }) {
      const article = await readArticle(runtime.db, articleId);
      const { text } = article.shown;
      return untrustedResult(
        [findingOf(site, article, partOf(text, (part - 1) * PART, part * PART))],
        `Part ${part} of ${Math.max(1, Math.ceil(text.length / PART))}.`,
      );
    },
  }),

  story: tool({
    role: 'reader',
    description:
      'What happened in a story, in a few quoted sentences; its key figures and where reports differ; then its reports, first to last, with their excerpts.',
    input: z.object({ storyId: id, limit: limit.describe('How many reports to list.') }),
    async run({ storyId, limit: most }, { runtime: { db }, site }) {
      const { whatHappened, figures, story } = await readStory(db, storyId, NO_MUTES);
      const stated = figures.flatMap((figure, n) =>
        [figure, ...figure.differing].map(({ article, phrase }) => ({
          ...findingOf(site, article, phrase),
          facts: { figure: n + 1, articleId: article.id, tier: article.tier },
        })),
      );
      const reports = story.articles.slice(0, most).map((article, index) => {
        const finding = findingOf(site, article, article.excerpt);
        return { ...finding, facts: { report: index + 1, ...finding.facts } };
      });
      return untrustedResult(
        [...whatHappened.map(({ article, text }) => findingOf(site, article, text)), ...stated, ...reports],
        story.section === 'other' ? 'It has no section.' : `Section: ${story.section}.`,
      );
    },
  }),
  capabilities: tool({
    role: 'reader',
    description:
      'Facts about AI models that a person has approved, each with its quote. Prices are US dollars per million tokens.',
    input: z.object({
      name: z.string().max(200).default('').describe("Part of a model's or developer's name."),
      limit,
    }),
    async run({ name, limit: most }, { runtime: { db }, site }) {
      const models = await tablePage(db, { q: name }, { limit: most });
      const facts = await withEvidence(
        db,
        models.flatMap((model) => model.facts),
      );
      const articles = await summariesById(
        db,
        facts.flatMap(({ evidence }) => evidence[0]?.articleId ?? []),
      );
      return untrustedResult(
        facts.map((fact) => ({
          facts: {
            field: fact.field,
            asOf: isoDay(fact.asOf),
            tier: articles.get(fact.evidence[0]?.articleId ?? '')?.tier ?? 'unclassified',
            link: `${site}/capabilities/${fact.modelId}`,
          },
          title: composed`${fact.model} · ${asOutsider(`${showField(fact)}: ${showValue(fact)}`)}`,
          publisher: fact.evidence[0]?.publisher,
          text: fact.evidence[0]?.quote ?? composed``,
        })),
      );
    },
  }),

  entities: tool({
    role: 'reader',
    description:
      'Find AI models, organisations and other names in the news, each with its other names and its latest stories.',
    input: entitiesQuery.pick({ q: true }).extend({ limit }),
    async run(query, { runtime: { db }, site }) {
      const findings: ToolResult[] = [];
      for (const entity of (await listEntities(db, query)).items) {
        const storyIds = (await storiesNaming(db, entity.id, { limit: 5 })).join(' ');
        findings.push({
          facts: { entityId: entity.id, kind: entity.kind, storyIds, link: site + entityHref(entity) },
          title: asOutsider(entity.name),
          text: asOutsider(entity.aliases.join(', ')),
        });
      }
      return untrustedResult(findings);
    },
  }),

  add_article: tool({
    role: 'admin',
    description: "Archive an article, as an outsider's text. Without `text`, the page at the address is fetched.",
    input: z.object({
      url: z.string().max(4096),
      title: z.string().max(500).optional(),
      text: z.string().optional(),
      visibility: visibility.optional().describe('A new article is for members, unless this is `public`.'),
    }),
    async run(article, { runtime }) {
      return { content: [{ type: 'text', text: JSON.stringify(await addByHand(runtime, article)) }] };
    },
  }),
};
