import type { ReactNode } from 'react';
import { briefQuote } from '@/lib/sources/parse/catalogue/line-quotes';
import type { Citation } from '@/lib/writing/document';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { hrefWith, quoteHref } from '@/lib/web/href';
import { LocalTime } from '../text/local-time';
import { PublishersLink } from '../text/outside-link';
import { RichText } from '../text/rich-text';

export function CitationSource({
  citation: { publisher, publishedAt, flagged, community, superseded, page },
}: {
  citation: Citation;
}): ReactNode {
  return (
    <>
      <span>
        <bdi>{publisher}</bdi> · <LocalTime time={publishedAt} show="day" />
        {page && ` · page ${page}`}
      </span>
      {flagged && <span className="chip-warning">Flagged text</span>}
      {community && <span className="chip">Community post</span>}
      {superseded && <span className="chip">Revised since</span>}
    </>
  );
}

/** The number after a sentence. It previews its supporting words, and opens the article at them. */
export function CitationMark({ citation }: { citation: Citation }): ReactNode {
  return (
    <span className="group">
      <a
        href={quoteHref(citation)}
        aria-label={`Source ${citation.n}: ${withoutMarkers(citation.title)}`}
        className="ms-1 inline-block min-w-5 rounded-sm bg-card px-1 text-center align-[0.2em] font-sans text-xs leading-5 font-semibold text-accent hover:bg-accent hover:text-paper"
      >
        {citation.n}
      </a>
      <span
        role="tooltip"
        className="pointer-events-none absolute inset-x-0 z-10 mt-1 hidden space-y-2 rounded-sm border bg-paper p-4 text-base shadow-lg sm:group-focus-within:block sm:group-hover:block"
      >
        <span dir="auto" className="block">
          “<RichText text={briefQuote(citation.quote)} />”
        </span>
        <span className="meta row font-sans">
          <CitationSource citation={citation} />
        </span>
      </span>
    </span>
  );
}

/** One article, with each of its quotes that the answer cites. */
export function CitationCard({
  citations,
  showQuotes,
}: {
  citations: [Citation, ...Citation[]];
  showQuotes: boolean;
}): ReactNode {
  const [first] = citations;
  return (
    <li className="grid grid-cols-[2.75rem_1fr] py-3">
      <span className="pt-0.5 text-xs font-semibold text-accent">
        {citations
          .map(({ n }) => n)
          .join(', ')
          .replace(/^(\d+, \d+, \d+), .*/, '$1…')}
      </span>
      <div className="min-w-0 space-y-1">
        <a dir="auto" href={quoteHref(first)} className="headline block text-lg hover:text-accent">
          <RichText text={first.title} />
        </a>
        {showQuotes &&
          citations.map(({ n, quote }) => (
            <blockquote key={n} dir="auto" className="font-serif text-base text-muted">
              “<RichText text={briefQuote(quote)} />”
            </blockquote>
          ))}
        <p className="meta row">
          <CitationSource citation={first} />
          <PublishersLink url={first.url} />
          {first.archiveUid && (
            <a className="link" href={hrefWith(`/archive/${first.archiveUid}`, { pdfPage: first.page })}>
              View original
            </a>
          )}
        </p>
      </div>
    </li>
  );
}
