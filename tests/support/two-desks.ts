// Two desks that get the same public items, of which one gets members' items too.
import fc from 'fast-check';
import { approveProposal, rejectProposal } from '@/lib/capabilities/decide';
import { select, raw, sql } from '@/lib/db/sql';
import { PUBLIC_TABLES } from '@/lib/db/visitors/public-tables';
import { crawlSource } from '@/lib/ingest/crawl-source';
import { addSource } from '@/lib/sources/manage-sources';
import { catalogue } from './catalogue';

const BEGAN = Math.floor(Date.now() / 3_600_000) * 3_600_000;

// The names overlap on purpose: a short and a full form, a longer sibling, a maker's prefix, and the catalogue's.
const model = fc.constantFrom('Heron 4.5', 'Grey Heron 4.5', 'Heron 4.5 Mini', 'Plover 3', 'Tidewater Plover 3');
const maker = fc.constantFrom('Larkspur', 'Larkspur Labs', 'Tidewater');
const dollars = fc.constantFrom(2, 3);
const DEAL = 'Godwit Robotics agreed on Monday to buy Sanderling Semiconductor for $3 billion in cash and shares.';
const SUIT = 'Whimbrel Media sued Dunlin Systems in Delaware over the scraping of its archive of photographs.';

const words = fc.oneof(
  fc
    .tuple(maker, model)
    .map(([by, name]) => [`${by} releases ${name}`, `${by} has released ${name}, a language model.`]),
  model.map((name) => [`Who made ${name}?`, `${name}, a language model of unknown origin, leads the arena.`]),
  model.map((name) => [`People speak of ${name}`, `Everyone at the fair spoke of ${name} and of Tidewater.`]),
  fc
    .tuple(model, dollars)
    .map(([name, price]) => [
      `${name} has a price`,
      `${name} is a language model. ${name} costs $${price} per million input tokens.`,
    ]),
  dollars.map((price) => [
    'Plover 3 has a price',
    `Plover 3 is a language model. Plover 3 costs $${price} per million input tokens.`,
  ]),
  fc.constantFrom(
    ['Godwit Robotics buys Sanderling Semiconductor', DEAL],
    [
      'Sanderling Semiconductor is sold for $3 billion',
      'The chip maker Sanderling Semiconductor goes to Godwit Robotics.',
    ],
    ['Whimbrel Media sues Dunlin Systems', SUIT],
    ['Godwit Robotics buys Sanderling as Whimbrel Media sues Dunlin Systems', `${DEAL} ${SUIT}`],
  ),
);

const isPublic = fc.boolean();
const step = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.record({
      isPublic,
      words,
      publisher: fc.constantFrom('gazette', 'herald', 'courier'),
      hours: fc.nat(40),
    }),
  },
  { weight: 1, arbitrary: fc.record({ isPublic, cataloguePrice: dollars }) },
  { weight: 3, arbitrary: fc.record({ isPublic: fc.constant(true), rejects: fc.constantFrom(null, null, 2) }) },
);

export const histories = fc.array(step, { minLength: 14, maxLength: 20 });

/** Decides on all that waits, in an order that does not depend on when it was proposed. */
async function review(desk, reviewer, rejects) {
  const waiting = await desk.db.proposal.findMany({
    where: { status: 'pending' },
    include: { evidence: true, model: true },
  });
  const order = ({ model, field, qualifier, value }) => JSON.stringify([model.publicName, field, qualifier, value]);
  for (const { id, value, evidence } of waiting.sort((a, b) => order(a).localeCompare(order(b))))
    if (value === rejects) await rejectProposal(desk, reviewer, id, 'wrong_value');
    else await approveProposal(desk, reviewer, { id, revisionIds: evidence.map(({ revisionId }) => revisionId) });
}

/** `desk` needs `import` and `settle`. */
export async function live(desk, reviewer, site, history, { withMembers }) {
  for (const [place, step] of history.entries()) {
    if (!step.isPublic && !withMembers) continue;
    const visibility = step.isPublic ? 'public' : 'members';
    if (step.words) {
      const [title, text] = step.words;
      const publisher = step.isPublic ? step.publisher : step.publisher.toUpperCase();
      const publishedAt = new Date(BEGAN - step.hours * 3_600_000 - place * 1000).toISOString();
      await desk.import([
        { url: `https://${step.publisher}.example/${place}`, title, text, publishedAt, visibility, publisher },
      ]);
    } else if (step.cataloguePrice) {
      const url = site.put(`/${place}/api.json`, catalogue(step.cataloguePrice));
      const { source } = await addSource(desk, {
        url,
        format: 'catalogue',
        visibility,
        publisher: `Catalogue ${place}`,
      });
      await crawlSource(desk, source.id);
    } else await review(desk, reviewer, step.rejects);
    await desk.settle();
  }
}

/** What each id that a visitor can meet stands for. */
export async function labelsOfIds({ visitorsDb }) {
  const rows = await select(
    visitorsDb,
    sql`WITH source AS (SELECT s.id, 'source ' || p.name AS label FROM sources s JOIN publishers p ON p.id = publisher_id),
        article AS (SELECT a.id, story_id, 'article ' || url || source.label AS label FROM articles a JOIN source ON source.id = source_id),
        entity AS (SELECT id, kind || ' ' || name AS label FROM entities),
        proposal AS (SELECT p.id, concat_ws(' ', label, field, qualifier, value, status) AS label FROM proposals p JOIN entity e ON e.id = model_id)
      SELECT id, label FROM source UNION ALL SELECT id, label FROM article UNION ALL SELECT id, label FROM entity
      UNION ALL SELECT id, label FROM proposal
      UNION ALL SELECT id, 'publisher ' || name FROM publishers
      UNION ALL SELECT id, 'user ' || coalesce(name, '') FROM users
      UNION ALL SELECT story_id, 'story ' || min(label) FROM article WHERE story_id IS NOT NULL GROUP BY 1
      UNION ALL SELECT r.id, 'revision ' || number || label FROM revisions r JOIN article a ON a.id = article_id
      UNION ALL SELECT s.id, 'sighting ' || label FROM sightings s JOIN article a ON a.id = article_id
      UNION ALL SELECT d.id, 'decision ' || label FROM decisions d JOIN proposal p ON p.id = proposal_id`,
  );
  return new Map(rows.map(({ id, label }) => [id, label]));
}

/** Puts labels for ids, and one word for the times at which the desk itself did something. */
export function withoutIds(text, labels) {
  let plain = text;
  for (const [id, label] of labels) plain = plain.replaceAll(id, `<${label}>`);
  return plain.replace(/\d{4}-\d\d-\d\dT[\d:.]+(?:Z|\+00:00)/g, (time) => (Date.parse(time) > BEGAN ? 'NOW' : time));
}

/** These hold no more than where the log ends, visitors' own allowances, and ids that lead on to a story. */
const NOT_SHOWN = ['events', 'rate_limits', 'shown_quotes', 'tombstones'];

/** Every row of every view, as sorted lines. */
export async function allThatVisitorsSee(desk) {
  const labels = await labelsOfIds(desk);
  const lines = [];
  for (const table of Object.keys(PUBLIC_TABLES).filter((name) => !NOT_SHOWN.includes(name))) {
    const where = table === 'stories' ? sql`merged_into IS NULL` : sql`true`;
    const rows = await select(
      desk.visitorsDb,
      sql`SELECT to_json(t)::text AS json FROM ${raw(table)} t WHERE ${where}`,
    );
    lines.push(...rows.map(({ json }) => `${table} ${withoutIds(json, labels)}`));
  }
  return lines.sort();
}
