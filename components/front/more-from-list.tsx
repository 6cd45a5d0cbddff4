import type { ReactNode } from 'react';
import { RichText } from '@/components/text/rich-text';
import type { MoreFrom } from '@/lib/reading/front-page';
import { shorten } from '@/lib/text/strings';
import { hrefWith } from '@/lib/web/href';
import type { Query } from '@/lib/web/page';

export function MoreFromList({ groups, query: { at, topic, show } }: { groups: MoreFrom[]; query: Query }): ReactNode {
  return (
    <div className="grid gap-x-8 sm:grid-cols-2 lg:grid-cols-3">
      {groups.map(({ publisherId, publisher, count, first }) => (
        <section key={publisherId} className={`min-w-0 border-t ${first.length > 0 ? 'border-ink py-4' : 'py-2'}`}>
          <h2 className="kicker">
            <a
              className="text-accent hover:underline"
              href={hrefWith('/', { at, topic, show, publisher: publisherId })}
            >
              {count} more from <bdi>{publisher}</bdi>
            </a>
          </h2>
          <ul className="divide-y">
            {first.map(({ id, title }) => (
              <li key={id} dir="auto" className="py-2 font-serif text-[1.0625rem] leading-snug">
                <a className="hover:text-accent" href={`/stories/${id}`}>
                  <RichText text={shorten(title, 140)} />
                </a>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}
