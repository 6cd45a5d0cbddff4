import type { ReactNode } from 'react';
import type { ShownStory } from '@/lib/reading/front-page';

/** Ruled columns. The order of reading is the order given. */
export function StoryGrid({ stories, card }: { stories: ShownStory[]; card(story: ShownStory): ReactNode }): ReactNode {
  return (
    <div className="grid gap-x-8 sm:grid-cols-2 lg:grid-cols-3">
      {stories.map((story) => (
        <div key={story.id} className="min-w-0 border-t py-4">
          {card(story)}
        </div>
      ))}
    </div>
  );
}
