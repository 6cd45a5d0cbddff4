import { sum, uniq } from 'es-toolkit';
import { HOUR } from '@/lib/core/time';
import type { Features } from '@/lib/fitted/linear-model';
import { Addresses, reportCopiedBy } from './exact-links';
import { likenessTo, weigh, type WeighedReport } from './likeness';
import { byAge, type Report, StoryIndex, type WordCounts } from './story-index';

/** A report joins a story only if one of that story's reports is this near to it in time. */
export const STORY_WINDOW_HOURS = 72;
/** Reports just past the window take no newcomer, but they speak for their stories and tell which words are rare. */
export const REACH = 1.5 * STORY_WINDOW_HOURS * HOUR;
// These bound the work for each report.
const NEIGHBOURS = 12;
const CANDIDATE_STORIES = 5;
const COMPARED_MEMBERS = 8;

export interface PlacedReport extends Report {
  storyId: string;
  threadId?: string | null;
  /** Its story is never merged into another by itself. */
  isSettled?: boolean;
  isInPublicStory?: boolean;
  copyOf: string | null;
}

export interface Judge {
  /** That a report is of a story's event, and that it is of its event or at least of its affair. */
  chances(likeness: Features, report: Report, members: readonly Report[]): { event: number; affair: number };
  /** The chances above which a report joins a story, two stories merge, and a new story enters a thread. */
  thresholds: { join: number; merge: number; thread: number };
  /** What a new desk takes for the common words. */
  wordCounts: WordCounts;
}

export interface Assignment {
  placed: { articleId: string; storyId: string; copyOf: string | null }[];
  /** The new stories, each with its first report. */
  formed: { id: string; threadId: string | null; articleId: string }[];
  /** Of stories that were known. */
  merges: { from: string; into: string }[];
}

interface Story {
  id: string;
  threadId: string | null;
  isSettled: boolean;
  entries: ReportInStory[];
  mergedInto?: Story;
}

interface ReportInStory extends Report {
  story: Story;
  copyOf: string | null;
}

const survivorOf = (story: Story): Story => (story.mergedInto ? survivorOf(story.mergedInto) : story);

/** Its earliest reports, which say what it is about. Later ones cannot make it drift. */
const coreOf = ({ entries }: Story): ReportInStory[] => entries.slice(0, COMPARED_MEMBERS);

function enrol(story: Story, entries: ReportInStory[]): void {
  for (const entry of entries) entry.story = story;
  story.entries.push(...entries);
  story.entries.sort(byAge);
}

function merge(from: Story, into: Story): void {
  enrol(into, from.entries);
  from.mergedInto = into;
}

const isNearInTime = (entry: ReportInStory, other: ReportInStory): boolean =>
  other !== entry && Math.abs(other.at - entry.at) <= STORY_WINDOW_HOURS * HOUR;

/** An issue is a story by its own identity, so no story may come to hold two. */
function holdOtherIssues(some: readonly Report[], others: readonly Report[]): boolean {
  const own = some.find(({ issue }) => issue)?.issue;
  return Boolean(own) && others.some(({ issue }) => issue && issue !== own);
}

class Clustering {
  private readonly stories = new Map<string, Story>();
  private readonly index: StoryIndex<ReportInStory>;
  private readonly addresses = new Addresses<ReportInStory>();

  constructor(private readonly judge: Judge) {
    this.index = new StoryIndex(judge.wordCounts);
  }

  /** Takes a report whose story is decided. */
  entryOf(report: PlacedReport): ReportInStory {
    const { storyId: id, threadId = null, isSettled = false } = report;
    const story = this.stories.get(id) ?? { id, threadId, isSettled, entries: [] };
    this.stories.set(id, story);
    return { ...report, story };
  }

  remember(entry: ReportInStory): void {
    this.index.add(entry);
    this.addresses.add(entry);
    entry.story.entries.push(entry);
  }

  /** Of the stories that it was told of. */
  merges(): Assignment['merges'] {
    return [...this.stories.values()]
      .filter(({ mergedInto }) => mergedInto)
      .map((story) => ({ from: story.id, into: survivorOf(story).id }));
  }

  private weigh(report: Report): WeighedReport {
    return weigh(report, (term) => this.index.weightOf(term));
  }

  private chances(weighed: WeighedReport, members: ReportInStory[]): ReturnType<Judge['chances']> {
    const likeness = likenessTo(
      weighed,
      members.map((member) => this.weigh(member)),
    );
    return this.judge.chances(likeness, weighed.report, members);
  }

  /** Their own reports must agree, and not only the newcomer: so no report can bridge two events, and merges can't run away. */
  private mergeIfOne(one: Story, other: Story): void {
    const [into, from] = [one, other].sort(
      (a, b) =>
        Number(b.isSettled) - Number(a.isSettled) ||
        byAge(a.entries[0] as ReportInStory, b.entries[0] as ReportInStory),
    ) as [Story, Story];
    if (from.isSettled || holdOtherIssues(from.entries, into.entries)) return;
    const chances = coreOf(from).map((entry) => this.chances(this.weigh(entry), coreOf(into)).event);
    if (sum(chances) / chances.length < this.judge.thresholds.merge) return;
    merge(from, into);
  }

  /** The story that the weights put it in, if any, and otherwise the thread. */
  private weighStories(entry: ReportInStory, neighbours: ReportInStory[]): { story?: Story; threadId?: string } {
    const { join, thread } = this.judge.thresholds;
    const stories = uniq(neighbours.map(({ story }) => story)).slice(0, CANDIDATE_STORIES);
    const newcomer = this.weigh(entry);
    const weighed = stories.map((story) => {
      const nearest = neighbours.find((other) => other.story === story) as ReportInStory;
      return { story, ...this.chances(newcomer, uniq([...coreOf(story), nearest])) };
    });
    const [best, second] = weighed.toSorted((a, b) => b.event - a.event);
    if (best && best.event >= join) {
      if (second && second.event >= join) this.mergeIfOne(best.story, second.story);
      return { story: survivorOf(best.story) };
    }
    const [related] = weighed.toSorted((a, b) => b.affair - a.affair);
    return related && related.affair >= thread ? { threadId: related.story.threadId ?? related.story.id } : {};
  }

  private neighboursOf(entry: ReportInStory, accept: (other: ReportInStory) => boolean): ReportInStory[] {
    // Issues are written from one template and answered in the same few words, so their words tell nothing.
    if (entry.issue) return [];
    const isAlike = (other: ReportInStory): boolean =>
      !other.issue && (other.form === 'roundup') === (entry.form === 'roundup');
    return this.index.nearest(
      entry,
      NEIGHBOURS,
      (other) => isNearInTime(entry, other) && isAlike(other) && accept(other),
    );
  }

  /** The reports that are of its story with no weighing, and of those the one whose text it has. */
  private exactMatches(
    entry: ReportInStory,
    neighbours: ReportInStory[],
  ): { exact?: ReportInStory; original?: ReportInStory } {
    const atAddress = this.addresses.sharedWith(entry);
    if (entry.issue) {
      const aboutIt = [atAddress, ...this.addresses.linkedWith(entry)].find(
        (other) => other && !holdOtherIssues([entry], other.story.entries),
      );
      return { exact: this.addresses.inIssueOf(entry) ?? aboutIt };
    }
    const original = reportCopiedBy(entry, atAddress ? [atAddress, ...neighbours] : neighbours);
    const linked = entry.form === 'roundup' ? [] : this.addresses.linkedWith(entry);
    return { original, exact: original ?? atAddress ?? linked.find((other) => other && isNearInTime(entry, other)) };
  }

  /** Merges into the story of `entry` the unsettled one that it would have joined. Gives the report whose text it has. */
  absorb(entry: ReportInStory): ReportInStory | undefined {
    const neighbours = this.neighboursOf(entry, ({ story }) => !story.isSettled);
    const { exact, original } = this.exactMatches(entry, neighbours);
    const isWeighed = (!exact || exact.story.isSettled) && entry.form !== 'roundup';
    const story = isWeighed ? this.weighStories(entry, neighbours).story : exact?.story;
    if (!story || story.isSettled || holdOtherIssues(story.entries, entry.story.entries)) return undefined;
    merge(story, entry.story);
    return original;
  }

  /** `entry` comes in a new story of its own, and stays there unless it belongs to another. */
  place(entry: ReportInStory): void {
    this.index.add(entry);
    const neighbours = this.neighboursOf(entry, () => true);
    const { exact, original } = this.exactMatches(entry, neighbours);
    const found = exact || entry.form === 'roundup' ? { story: exact?.story } : this.weighStories(entry, neighbours);
    entry.story.threadId = found.threadId ?? null;
    entry.copyOf = original ? (original.copyOf ?? original.articleId) : null;
    enrol(found.story ?? entry.story, [entry]);
    this.addresses.add(entry);
  }
}

/** Places each incoming report, in the order given, in a story of the known or earlier reports, or in a new one. */
export function assignStories(
  known: readonly PlacedReport[],
  incoming: readonly Report[],
  judge: Judge,
  newStoryId: (first: Report) => string,
): Assignment {
  const clustering = new Clustering(judge);
  for (const report of known.toSorted(byAge)) clustering.remember(clustering.entryOf(report));
  const arrivals = incoming.map((report) => {
    const own: Story = { id: newStoryId(report), threadId: null, isSettled: false, entries: [] };
    const entry: ReportInStory = { ...report, story: own, copyOf: null };
    clustering.place(entry);
    return { entry, own };
  });
  return {
    placed: arrivals.map(({ entry: { articleId, story, copyOf } }) => ({ articleId, storyId: story.id, copyOf })),
    formed: arrivals
      .filter(({ entry, own }) => entry.story === own)
      .map(({ entry, own }) => ({ id: own.id, threadId: own.threadId, articleId: entry.articleId })),
    merges: clustering.merges(),
  };
}

/**
 * Public reports are placed with no regard to members' reports, so a story that members had first would stand beside the
 * public one. This merges it in. Among `known`, each story that must stay is marked as settled.
 */
export function absorbMembersStories(
  known: readonly PlacedReport[],
  arrivals: readonly PlacedReport[],
  judge: Judge,
): { merges: Assignment['merges']; copies: { articleId: string; copyOf: string }[] } {
  if (known.every(({ isSettled }) => isSettled)) return { merges: [], copies: [] };
  const clustering = new Clustering(judge);
  for (const report of known.toSorted(byAge)) clustering.remember(clustering.entryOf(report));
  const copies = arrivals.flatMap((report) => {
    const entry = clustering.entryOf({ ...report, isSettled: true });
    const original = clustering.absorb(entry);
    clustering.remember(entry);
    return original ? [{ articleId: original.articleId, copyOf: report.copyOf ?? report.articleId }] : [];
  });
  return { merges: clustering.merges(), copies };
}
