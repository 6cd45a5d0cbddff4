import { linkKeyOf } from '@/lib/sources/keys';
import type { StoryFeatures } from './story-features';
import { resemblance } from './story-fingerprint';
import { byAge, type Report, StoryIndex, termsIn } from './story-index';

export type { Report };

/** A report joins a story only if one of that story's reports is this near to it in time. */
export const STORY_WINDOW_HOURS = 72;
/** Leaves room for a credit line and small cuts in a short wire text; rewrites of one event share under a fifth. */
const COPY_RESEMBLANCE = 0.6;
// Swept on a fortnight of real AI news, for the F1 of pairs with precision to spare. docs/quality.md has the figures.
const JOIN_AT = 0.145;
const FADE_PER_DAY = 0.67;
/** What a likeness is worth between two community posts, which dwell on the same few models, and between a post, a paper or a guide and anything else. */
const [POSTS_FACTOR, CHATTER_FACTOR] = [0.45, 0.9];
/** Two reports of the launch of one model. */
const LAUNCH_FACTOR = 1.5;
const MIN_LIKENESS = 0.02;
/** A publisher seldom reports one event twice, and its reports share a house style. */
const SAME_PUBLISHER_FACTOR = 0.6;
const HOUR = 3_600_000;
// These bound the work for each report.
const NEIGHBOURS = 12;
const CANDIDATE_STORIES = 4;
const COMPARED_MEMBERS = 8;

export type PlacedReport = Report & { storyId: string; copyOf: string | null };

export interface Assignment {
  articleId: string;
  /** The known story that it joins. */
  storyId: string | null;
  /** The earlier incoming article that began the new story that it joins. */
  joins: string | null;
  copyOf: string | null;
}

interface Story extends Pick<Assignment, 'storyId' | 'joins'> {
  /** Its earliest reports, which say what it is about. Later ones cannot make it drift. */
  core: Entry[];
}

interface Entry extends Report {
  story: Story;
  copyOf: string | null;
}

function enrol(entry: Entry): void {
  entry.story.core = [...entry.story.core, entry].sort(byAge).slice(0, COMPARED_MEMBERS);
}

/** Texts made from one template differ in whom they name. A new title for a copy names nobody that the text doesn't. */
function namesOthers({ features }: Report, { features: other }: Report): boolean {
  const [title, theirs] = [termsIn(features.title), termsIn(`${other.title} ${other.lead}`)];
  const names = termsIn(features.names);
  return title.some((term) => names.includes(term) && !theirs.includes(term));
}

/** Launches are all announced in much the same words. Two are apart if neither so much as mentions the other's product. */
function areRivals({ features }: Report, { features: other }: Report): boolean {
  const [ours, theirs] = [termsIn(features.models ?? ''), termsIn(other.models ?? '')];
  // A name may go on to a size or a format of the same model, but not to another version.
  const isKin = (long: string, short: string): boolean =>
    long.startsWith(short) && /^(?:$|\p{L}{3}|\d+b)/u.test(long.slice(short.length));
  if (ours.length > 0 && theirs.length > 0)
    return !ours.some((model) => theirs.some((their) => isKin(model, their) || isKin(their, model)));
  const lacks = ({ title, lead }: StoryFeatures, products: string): boolean =>
    !termsIn(products).some((product) => ` ${title} ${lead} `.includes(` ${product} `));
  return (
    Boolean(features.products && other.products) && lacks(features, other.products) && lacks(other, features.products)
  );
}

function originalOf(report: Report, candidates: readonly Entry[]): Entry | undefined {
  const hashes = termsIn(report.features.fingerprint);
  const isCopied = (other: Entry): boolean => {
    const share = resemblance(hashes, termsIn(other.features.fingerprint));
    return share >= COPY_RESEMBLANCE && !(namesOthers(report, other) && namesOthers(other, report));
  };
  return candidates.filter(isCopied).sort(byAge)[0];
}

/** How much a likeness of words is worth between these two kinds of report. */
function kinship(one: Report, other: Report): number {
  const papers = [one, other].filter(({ form }) => form === 'paper').length;
  if (papers === 2) return 0;
  const isLaunch =
    [one, other].every(({ section }) => section === 'release') &&
    Boolean(one.features.models) &&
    one.features.models === other.features.models;
  if (isLaunch) return LAUNCH_FACTOR;
  if (one.community && other.community) return POSTS_FACTOR;
  const isChatter =
    papers > 0 || one.community || other.community || [one, other].some(({ section }) => section === 'guide');
  return (one.publisherId === other.publisherId ? SAME_PUBLISHER_FACTOR : 1) * (isChatter ? CHATTER_FACTOR : 1);
}

/** A post with more links than this is a list, and is about none of them. */
const MOST_LINKS_IN_A_POST = 5;
const pointsTo = ({ community, linkKeys = [], form }: Report): string[] =>
  community && form !== 'roundup' && linkKeys.length <= MOST_LINKS_IN_A_POST ? linkKeys : [];

function likeliestStory(report: Report, neighbours: readonly Entry[], index: StoryIndex<Entry>): Story | undefined {
  const vector = index.vectorOf(report.features);
  const likenessTo = (other: Entry): number =>
    index.cosine(vector, other.features) *
    kinship(report, other) *
    FADE_PER_DAY ** (Math.abs(other.at - report.at) / (24 * HOUR));

  let best: { story?: Story; score: number } = { score: JOIN_AT };
  for (const story of [...new Set(neighbours.map((entry) => entry.story))].slice(0, CANDIDATE_STORIES)) {
    const likenesses = story.core.map(likenessTo);
    // One report cannot vouch for a newcomer against the rest, which is how a roundup would bridge two stories.
    if (likenesses.filter((likeness) => likeness >= MIN_LIKENESS).length < Math.min(2, likenesses.length)) continue;
    // Between the sum and the mean: several weak likenesses count for more than one, but size alone wins nothing.
    const score = likenesses.reduce((sum, likeness) => sum + likeness) / Math.sqrt(likenesses.length);
    if (score > best.score) best = { story, score };
  }
  return best.story;
}

/** Places each incoming report, in the order given, in a story of the known or earlier reports, or in a new one. */
export function assignStories(known: readonly PlacedReport[], incoming: readonly Report[]): Assignment[] {
  const index = new StoryIndex<Entry>();
  const stories = new Map<string, Story>();
  const byAddress = new Map<string, Entry>();
  const [published, pointedTo] = [new Map<string, Entry>(), new Map<string, Entry>()];
  const remember = (entry: Entry): void => {
    enrol(entry);
    if (entry.form === 'roundup') return;
    published.set(linkKeyOf(entry.urlKey), entry);
    for (const key of pointsTo(entry)) pointedTo.set(key, entry);
    const first = byAddress.get(entry.urlKey);
    if (entry.urlKey && (!first || byAge(entry, first) < 0)) byAddress.set(entry.urlKey, entry);
  };
  for (const { storyId, ...report } of known) {
    const story = stories.get(storyId) ?? { storyId, joins: null, core: [] };
    const entry = { ...report, story };
    stories.set(storyId, story);
    index.add(entry);
    remember(entry);
  }

  return incoming.map((report) => {
    const { articleId } = report;
    const entry: Entry = { ...report, story: { storyId: null, joins: articleId, core: [] }, copyOf: null };
    index.add(entry);
    const vector = index.vectorOf(report.features);
    const isRecent = (other?: Entry): boolean =>
      other !== undefined && other !== entry && Math.abs(other.at - report.at) <= STORY_WINDOW_HOURS * HOUR;
    const isNear = (other: Entry): boolean =>
      isRecent(other) && (other.form === 'roundup') === (report.form === 'roundup') && !areRivals(report, other);
    const neighbours = index.nearest(vector, NEIGHBOURS, isNear);
    const atAddress = byAddress.get(report.urlKey);
    // One publisher may give many items one address, such as that of its changelog.
    const linked = atAddress?.publisherId === report.publisherId ? undefined : atAddress;
    const original = originalOf(report, linked ? [linked, ...neighbours] : neighbours);
    // A post belongs to the story of the announcement that it links to, whichever of them came first.
    const announced = [
      ...pointsTo(report).map((key) => published.get(key)),
      pointedTo.get(linkKeyOf(report.urlKey)),
    ].find(isRecent);
    const story =
      report.form === 'roundup'
        ? (original ?? linked)?.story
        : ((original ?? linked ?? announced)?.story ?? likeliestStory(report, neighbours, index));

    entry.story = story ?? entry.story;
    entry.copyOf = original ? (original.copyOf ?? original.articleId) : null;
    remember(entry);
    return { articleId, storyId: story?.storyId ?? null, joins: story?.joins ?? null, copyOf: entry.copyOf };
  });
}
