import type { ReactNode } from 'react';
import { ActionForm } from '@/components/forms/action-form';
import { Field } from '@/components/forms/fields';
import { Section } from '@/components/frame/sheet';
import type { Story } from '@/lib/headlines/stories';
import type { Action } from '@/lib/web/action-result';
import { StoryRows } from './story-rows';

interface Props {
  storyId: string;
  related: Story[];
  isInThread: boolean;
  /** Only for a reviewer. */
  thread?: Action;
}

export function RelatedStories({ storyId: id, related, isInThread, thread }: Props): ReactNode {
  if (related.length === 0 && !thread) return null;
  const submit = isInThread ? 'Put in this thread' : 'Put in one thread';
  return (
    <Section id="related" title="Possibly related">
      <p className="meta">
        {related.length > 0
          ? 'These stories use many of the same words. They may be of another affair.'
          : 'No other story uses many of the same words.'}
      </p>
      {related.length > 0 && (
        <StoryRows
          stories={related}
          tools={
            thread &&
            ((other) => (
              <ActionForm
                action={thread}
                values={{ id, other: other.id }}
                submit={submit}
                look="link"
                className="row"
              />
            ))
          }
        />
      )}
      {thread && (
        <details>
          <summary className="meta py-1">Put another story in a thread with this one</summary>
          <ActionForm action={thread} values={{ id }} submit="Add" look="button-quiet" reset className="row items-end">
            <Field label="The story's address" name="other" required className="grow" />
          </ActionForm>
        </details>
      )}
    </Section>
  );
}
