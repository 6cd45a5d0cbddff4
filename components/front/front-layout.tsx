import type { ReactNode } from 'react';
import { StoryCard } from '@/components/stories/story-card';
import { StoryLines } from '@/components/stories/story-lines';
import { SHELF_TITLES } from '@/lib/headlines/shelves';
import type { Layout, ShownStory } from '@/lib/reading/front-page';
import { hrefWith } from '@/lib/web/href';
import type { Query } from '@/lib/web/page';
import { VotedRail } from './voted-rail';

interface Props {
  layout: Layout;
  query: Query;
  now?: Date;
  tools?: (story: ShownStory) => ReactNode;
}

const UNDER_THE_LEAD = 4;

function Heading({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <h2 className="kicker border-t border-ink pt-1 text-ink">
      <a className="tap hover:text-accent" href={href}>
        {children}
      </a>
    </h2>
  );
}

/** The lead and the top stories, then the sections, with the table's changes, papers and community posts in a rail. */
export function FrontLayout({
  layout: { top, sections, changes, voted },
  query: { at, topic, show },
  now,
  tools,
}: Props): ReactNode {
  const [lead, ...others] = top;
  const card = (story: ShownStory, size: 'lead' | 'card' | 'brief'): ReactNode => (
    <StoryCard story={story} size={size} now={now}>
      {tools?.(story)}
    </StoryCard>
  );
  const shelves = (inRail: boolean): ReactNode =>
    sections
      .filter(({ name }) => (name === 'papers' || name === 'community') === inRail)
      .map(({ name, stories, count }) => (
        <section key={name} className="mb-5 min-w-0 break-inside-avoid">
          <Heading
            href={hrefWith('/', { at, topic, show, section: name })}
          >{`${SHELF_TITLES[name]} · all ${count}`}</Heading>
          <StoryLines stories={stories} tools={tools} />
        </section>
      ));
  return (
    <>
      <div className="grid gap-x-8 pb-3 lg:grid-cols-3">
        <div className="min-w-0 lg:col-span-2">
          {lead && card(lead, 'lead')}
          <div className="mt-3 grid gap-x-8 sm:grid-cols-2">
            {others.slice(0, UNDER_THE_LEAD).map((story) => (
              <div key={story.id} className="min-w-0 border-t py-3">
                {card(story, 'card')}
              </div>
            ))}
          </div>
        </div>
        <div className="min-w-0 divide-y max-lg:border-t lg:-ms-4 lg:border-s lg:ps-4">
          {others.slice(UNDER_THE_LEAD).map((story) => (
            <div key={story.id} className="py-2.5 lg:first:pt-0">
              {card(story, 'brief')}
            </div>
          ))}
        </div>
      </div>
      <div className="grid gap-x-8 lg:grid-cols-3">
        <div className="min-w-0 gap-x-8 sm:columns-2 lg:col-span-2">{shelves(false)}</div>
        <div className="min-w-0">
          {changes.length > 0 && (
            <section className="mb-5">
              <Heading href="/capabilities/changes">New in the table</Heading>
              <ul className="divide-y">
                {changes.map(({ id, path, title, words }) => (
                  <li key={id} dir="auto" className="py-2 leading-snug">
                    <a className="font-serif text-[1.0625rem] font-medium hover:text-accent" href={path}>
                      {title}
                    </a>{' '}
                    <span className="meta">{words}</span>
                  </li>
                ))}
              </ul>
            </section>
          )}
          {voted.map((posts) => (
            <section key={posts[0]?.sourceId} className="mb-5">
              <h2 className="kicker border-t border-ink pt-2 text-ink">Most voted on {posts[0]?.publisher}</h2>
              <VotedRail posts={posts} />
            </section>
          ))}
          {shelves(true)}
        </div>
      </div>
    </>
  );
}
