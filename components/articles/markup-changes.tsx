import type { ReactNode } from 'react';
import type { MarkupChange } from '@/lib/articles/markup-changes';
import { DiffView } from './diff-view';

const KINDS: Record<MarkupChange['kind'], string> = {
  link: 'Link',
  image: 'Image',
  embed: 'Embed',
  caption: 'Caption',
  hidden: 'Hidden text',
  unread: 'Past the part that is read',
};

/** Addresses are shown as text, so nothing is loaded from them. */
export function MarkupChanges({ changes }: { changes: MarkupChange[] }): ReactNode {
  if (changes.length === 0) return null;
  return (
    <ul aria-label="Links, images and hidden text" className="space-y-1.5 text-sm">
      {changes.map(({ change, kind, words, address }, index) => (
        <li key={index} dir="auto" className="wrap-anywhere">
          <span className="meta me-2">
            {KINDS[kind]}, {change}
          </span>
          <DiffView pieces={[{ kind: change, text: `${words} ${address}`.trim() || 'The original shows it.' }]} />
        </li>
      ))}
    </ul>
  );
}
