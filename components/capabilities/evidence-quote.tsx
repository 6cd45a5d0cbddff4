import type { ReactNode } from 'react';
import { LocalTime } from '@/components/text/local-time';
import { OutsideLink } from '@/components/text/outside-link';
import { RichText } from '@/components/text/rich-text';
import type { EvidenceView } from '@/lib/capabilities/evidence';
import { briefQuote } from '@/lib/sources/parse/catalogue/line-quotes';
import { quoteHref } from '@/lib/web/href';

export function EvidenceQuote({ piece }: { piece: EvidenceView }): ReactNode {
  return (
    <figure>
      <blockquote dir="auto" className="font-serif text-[1.0625rem] leading-snug">
        “<RichText text={briefQuote(piece.quote)} />”
      </blockquote>
      <figcaption className="meta row mt-0.5">
        <span>
          <a dir="auto" className="link" href={quoteHref(piece)}>
            {piece.publisher}
          </a>
          , <LocalTime time={piece.date} show="day" />
        </span>
        <OutsideLink url={piece.url}>At the publisher</OutsideLink>
        {piece.archiveUid && (
          <a className="link" href={`/archive/${piece.archiveUid}`}>
            View original
          </a>
        )}
      </figcaption>
    </figure>
  );
}
