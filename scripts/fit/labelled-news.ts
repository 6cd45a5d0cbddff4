import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readJsonLines } from './files';

export interface LabelledItem {
  id: string;
  url: string;
  title: string;
  text: string;
  publisher: string;
  kind: 'lab' | 'press' | 'forum' | 'papers';
  published_at: string;
  story: string;
  thread?: string | null;
  /** A section, `roundup` or `not-ai`. */
  section: string;
  /** The day on which an editor listed its event. */
  picked?: string | null;
  at: number;
  community: boolean;
}

/** Items that carry no labels have them in a stories.jsonl beside the file. */
export function readLabelledNews(path: string): LabelledItem[] {
  const beside = join(dirname(path), 'stories.jsonl');
  const rows = existsSync(beside)
    ? readJsonLines<{ id: string; story: string; event: string; roundup?: boolean }>(beside)
    : [];
  const labels = new Map(
    rows.map(({ id, story, event, roundup }) => [id, { story, section: roundup ? 'roundup' : event }]),
  );
  const items = readJsonLines<LabelledItem>(path).map((item) => ({
    ...item,
    ...labels.get(item.id),
    at: Date.parse(item.published_at),
    community: item.kind === 'forum',
  }));
  return items.sort((a, b) => a.at - b.at);
}
