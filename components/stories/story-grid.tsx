import type { ReactNode } from 'react';
import type { ShownStory } from '@/lib/reading/front-page';

interface Props {
  stories: ShownStory[];
  /** Whether the first story leads the page. */
  withLead: boolean;
  card(story: ShownStory, lead: boolean): ReactNode;
  /** Stands under the lead. */
  children?: ReactNode;
}

const BESIDE_LEAD = 2;

/** The lead with the next few beside it, then the rest in ruled columns. The order of reading is the order of rank. */
export function StoryGrid({ stories, withLead, card, children }: Props): ReactNode {
  const [lead, ...beside] = withLead ? stories.slice(0, 1 + BESIDE_LEAD) : [];
  const rest = stories.slice(lead ? 1 + BESIDE_LEAD : 0);
  return (
    <>
      {lead && (
        <div className="grid gap-x-8 pb-2 lg:grid-cols-3">
          <div className="min-w-0 space-y-6 pb-5 lg:col-span-2">
            {card(lead, true)}
            {children}
          </div>
          <div className="min-w-0 divide-y max-lg:border-t lg:-ms-4 lg:border-s lg:ps-4">
            {beside.map((story) => (
              <div key={story.id} className="py-5 lg:first:pt-0">
                {card(story, false)}
              </div>
            ))}
          </div>
        </div>
      )}
      <div className="grid gap-x-8 sm:grid-cols-2 lg:grid-cols-3">
        {rest.map((story) => (
          <div key={story.id} className="min-w-0 border-t py-5">
            {card(story, false)}
          </div>
        ))}
      </div>
    </>
  );
}
