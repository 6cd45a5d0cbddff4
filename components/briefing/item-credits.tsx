import type { ReactNode } from 'react';
import { OutsideLink } from '@/components/text/outside-link';
import { type BriefingItem, remarksOn } from '@/lib/briefings/briefing-item';

export function ItemCredits({ item, children }: { item: BriefingItem; children?: ReactNode }): ReactNode {
  return (
    <p className="meta row gap-y-0">
      {item.links.map(({ words, url }, place) =>
        url.startsWith('/') ? (
          <a key={place} className="link" href={url}>
            {words}
          </a>
        ) : (
          <OutsideLink key={place} url={url}>
            {words}
          </OutsideLink>
        ),
      )}
      {remarksOn(item).map((remark) => (
        <em key={remark}>{remark}</em>
      ))}
      {children}
    </p>
  );
}
