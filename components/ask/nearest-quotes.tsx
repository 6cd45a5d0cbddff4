import type { ReactNode } from 'react';
import { briefQuote } from '@/lib/sources/parse/catalogue/line-quotes';
import type { Citation } from '@/lib/writing/document';
import { quoteHref } from '@/lib/web/href';
import { RichText } from '../text/rich-text';
import { CitationSource } from '../writing/citation-card';

export function NearestQuotes({ quotes }: { quotes: Citation[] }): ReactNode {
  if (quotes.length === 0) return null;
  return (
    <section>
      <h3 className="kicker">The closest that the archive has</h3>
      <ul className="mt-1 divide-y border-y">
        {quotes.map((one) => (
          <li key={one.n} className="space-y-1 py-3">
            <a dir="auto" href={quoteHref(one)} className="headline block text-lg hover:text-accent">
              <RichText text={one.title} />
            </a>
            {one.quote !== one.title && (
              <blockquote dir="auto" className="font-serif text-base text-muted">
                “<RichText text={briefQuote(one.quote)} />”
              </blockquote>
            )}
            <p className="meta row">
              <CitationSource citation={one} />
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}
