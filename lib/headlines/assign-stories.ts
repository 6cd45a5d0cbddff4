import { resemblance } from './story-fingerprint';
import type { Report } from './story-index';

export type { Report };

export const STORY_WINDOW_HOURS = 72;

export type PlacedReport = Report & { storyId: string; copyOf: string | null };

export interface Assignment {
  articleId: string;
  storyId: string | null;
  joins: string | null;
  copyOf: string | null;
}

export function assignStories(known: readonly PlacedReport[], incoming: readonly Report[]): Assignment[] {
  const placed: (Report & Assignment)[] = known.map((report) => ({ ...report, joins: null }));
  return incoming.map((report) => {
    const share = (field: 'title' | 'fingerprint', other: Report): number =>
      resemblance(report.features[field].split(' ').sort(), other.features[field].split(' ').sort());
    const copy = placed.find((other) => share('fingerprint', other) > 0.7);
    const match = copy ?? placed.find((other) => share('title', other) > 0.3);
    const assignment = {
      articleId: report.articleId,
      storyId: match?.storyId ?? null,
      joins: match && !match.storyId ? (match.joins ?? match.articleId) : null,
      copyOf: copy?.articleId ?? null,
    };
    placed.push({ ...report, ...assignment });
    return assignment;
  });
}
