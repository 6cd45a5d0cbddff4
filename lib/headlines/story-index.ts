import type { StoryFeatures } from './story-features';

export interface Report {
  articleId: string;
  publisherId: string;
  urlKey: string;
  /** In milliseconds. */
  at: number;
  features: StoryFeatures;
}

export interface Story {
  /** Null for a story that began in this batch. */
  storyId: string | null;
  members: Entry[];
}

export interface Entry {
  report: Report;
  story: Story;
  copyOf: string | null;
}
