import type { ReactNode } from 'react';
import { Section } from '@/components/frame/sheet';
import type { Letter } from '@/lib/delivery/letter';
import { sealed } from '@/lib/delivery/render';

/** A message's items in the words that its receiver would get. */
export function LetterSections({ letter }: { letter: Letter }): ReactNode {
  return sealed(letter, '').sections.map(({ title, items }) => (
    <Section key={title} title={title || 'News'}>
      {items.map(({ title: headline, summary, credit, url }, place) => (
        <div key={place} dir="auto">
          <h3 className="headline text-xl">
            <a href={url}>{headline}</a>
          </h3>
          <p className="copy">{summary}</p>
          <p className="meta">{credit}</p>
        </div>
      ))}
    </Section>
  ));
}
