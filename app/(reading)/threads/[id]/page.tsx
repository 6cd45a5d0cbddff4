import { redirect } from 'next/navigation';
import { ActionForm } from '@/components/forms/action-form';
import { PAGE_SIZE, Pager, pageWindow } from '@/components/frame/pager';
import { Section, Sheet } from '@/components/frame/sheet';
import { ModelNote } from '@/components/stories/model-note';
import { WhatHappened } from '@/components/stories/what-happened';
import { StoryRows } from '@/components/threads/story-rows';
import { hasRole } from '@/lib/auth/roles';
import { unlessFull } from '@/lib/db/disk-room';
import type { Story } from '@/lib/headlines/stories';
import { followOfThread } from '@/lib/reading/followed-searches';
import { loadMutes } from '@/lib/reading/mutes';
import { threadPage } from '@/lib/reading/thread-page';
import { newsSince, recordLook } from '@/lib/reading/thread-visits';
import { plural } from '@/lib/text/strings';
import { hrefWith } from '@/lib/web/href';
import { page } from '@/lib/web/page';
import { follow, unfollow } from '../../actions';
import { takeOut } from '../actions';

export default page('anyone', async ({ runtime, person, params, query }) => {
  const { db } = runtime;
  const { id, stories, summary, quotes, names, muted } = await threadPage(
    db,
    params.id,
    await loadMutes(db, person?.id),
  );
  const first = stories[0] as Story;
  if (stories.length + muted === 1) redirect(`/stories/${first.id}`);
  if (id !== params.id) redirect(`/threads/${id}`);

  const since = person && (await unlessFull(runtime, () => recordLook(db, person.id, id)));
  const news = typeof since === 'number' ? await newsSince(db, since, stories) : undefined;
  const followId = person && (await followOfThread(db, person.id, id));
  const { offset } = pageWindow(query);
  const tools = person && (
    <div className="meta row">
      {followId ? (
        <ActionForm action={unfollow} values={{ id: followId }} submit="Stop following" look="link" className="row" />
      ) : (
        <ActionForm action={follow} values={{ thread: id }} submit="Follow this thread" look="link" className="row" />
      )}
      <a className="link tap" href={hrefWith('/alerts', { thread: id })}>
        Alert me
      </a>
    </div>
  );
  const takeOutButton = (story: Story) => (
    <ActionForm
      action={takeOut}
      values={{ id: story.id, namesThread: String(story.id === id) }}
      submit="Take out"
      look="link"
      className="row"
    />
  );
  return (
    <Sheet
      title={first.title}
      kicker={first.lead.sample ? 'A thread · sample edition · invented' : 'A thread'}
      intro={tools}
    >
      <div className="space-y-4">
        <ModelNote note={summary.map(({ text }) => text).join(' ')} statements={summary} names={names} />
        {quotes.length > 0 && <h2 className="kicker">In the sources&apos; words</h2>}
        <WhatHappened sentences={quotes} names={names} />
      </div>
      {news && news.size > 0 && (
        <Section id="new" title="New since you last looked">
          <StoryRows stories={stories.filter((story) => news.has(story.id)).slice(-PAGE_SIZE)} news={news} />
        </Section>
      )}
      <Section id="stories" title={`${plural(stories.length, 'story', 'stories')}, first to last`}>
        <StoryRows
          stories={stories.slice(offset, offset + PAGE_SIZE)}
          news={news}
          tools={hasRole(person, 'reviewer') ? takeOutButton : undefined}
        />
      </Section>
      <Pager query={query} more={stories.length > offset + PAGE_SIZE} />
      {muted > 0 && (
        <p className="meta mt-4">
          <a className="link" href="/following#muted">
            {plural(muted, 'story', 'stories')} muted
          </a>
        </p>
      )}
    </Sheet>
  );
});
