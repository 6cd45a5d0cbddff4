import { permanentRedirect } from 'next/navigation';
import { EntityChips } from '@/components/entities/entity-chips';
import { ActionForm } from '@/components/forms/action-form';
import { QueryBox } from '@/components/forms/query-box';
import { PAGE_SIZE, pageNumber, Pager, pageWindow } from '@/components/frame/pager';
import { Section, Sheet } from '@/components/frame/sheet';
import { MarkButtons } from '@/components/stories/mark-buttons';
import { ModelNote } from '@/components/stories/model-note';
import { ReportList } from '@/components/stories/report-list';
import { StoryLines } from '@/components/stories/story-lines';
import { KeyFigures, WhatHappened } from '@/components/stories/what-happened';
import { WhyHere } from '@/components/stories/why-here';
import { OutsideLink } from '@/components/text/outside-link';
import { RichText } from '@/components/text/rich-text';
import { RelatedStories } from '@/components/threads/related-stories';
import { ThreadLinks } from '@/components/threads/thread-links';
import { bylineOf } from '@/lib/articles/byline';
import { hasRole } from '@/lib/auth/roles';
import { parseInput } from '@/lib/core/parse-input';
import { unlessFull } from '@/lib/db/disk-room';
import { sectionLabel } from '@/lib/headlines/sections';
import { marksOn, markStories } from '@/lib/reading/marks';
import { loadMutes } from '@/lib/reading/mutes';
import { placingAt, placingQuery } from '@/lib/reading/placing';
import { storyPage } from '@/lib/reading/story-page';
import { plural } from '@/lib/text/strings';
import { page } from '@/lib/web/page';
import { mark } from '../../actions';
import { putIn, takeOut } from '../../threads/actions';

const POSTS_SHOWN = 12;

export default page('anyone', async ({ runtime, person, params, query }) => {
  const { db } = runtime;
  const mutes = await loadMutes(db, person?.id);
  const view = await storyPage(db, params.id, mutes);
  const { story, whatHappened, names, primary, figures, entities, reports, discussion, roundups, earlier, muted } =
    view;
  if (story.id !== params.id) permanentRedirect(`/stories/${story.id}`);
  const { offset } = pageWindow(query);
  if (person) await unlessFull(runtime, () => markStories(db, person.id, [story.id], { read: true }));
  const isReviewer = hasRole(person, 'reviewer');
  const tools = person && (
    <div className="meta row">
      <MarkButtons action={mark} id={story.id} {...(await marksOn(db, person.id, [story.id])).get(story.id)} />
      {isReviewer && (
        <a className="link tap" href={`/stories/${story.id}/edit`}>
          Merge, split or move
        </a>
      )}
    </div>
  );
  return (
    <Sheet
      title={story.title}
      intro={tools}
      kicker={story.lead.sample ? 'Sample edition · invented' : sectionLabel(story.section)}
    >
      <div className="space-y-4">
        <ModelNote note={story.note} statements={view.summary} names={names} />
        {story.note && whatHappened.length > 0 && <h2 className="kicker">In the sources&apos; words</h2>}
        <WhatHappened sentences={whatHappened} names={names} />
        {primary && (
          <p className="notice">
            <span className="kicker block">Primary source</span>
            <OutsideLink url={primary.url}>
              <RichText text={primary.title} />
            </OutsideLink>{' '}
            <span className="meta">{bylineOf(primary)}</span>
          </p>
        )}
        {view.thread && (
          <ThreadLinks threadId={story.threadId} place={view.thread}>
            {isReviewer && (
              <ActionForm action={takeOut} values={{ id: story.id }} submit="Take it out" look="link" className="row" />
            )}
          </ThreadLinks>
        )}
        {entities.length > 0 && <EntityChips entities={entities} />}
        <form action="/ask">
          <input type="hidden" name="story" value={story.id} />
          <QueryBox label="Ask about this story" submit="Ask" />
        </form>
      </div>
      {figures.length > 0 && (
        <Section title="Key figures">
          <KeyFigures figures={figures} />
        </Section>
      )}
      {reports.length > 0 && (
        <Section title={reports.length > 1 ? `${plural(reports.length, 'report')}, first to last` : 'One report'}>
          <ReportList articles={reports.slice(offset, offset + PAGE_SIZE)} />
        </Section>
      )}
      {discussion.length > 0 && (
        <Section title="Community discussion">
          <ReportList
            articles={discussion.slice((offset / PAGE_SIZE) * POSTS_SHOWN).slice(0, POSTS_SHOWN)}
            brief={reports.length > 0}
          />
        </Section>
      )}
      <Pager
        query={query}
        more={Math.max(reports.length / PAGE_SIZE, discussion.length / POSTS_SHOWN) > pageNumber(query)}
      />
      {muted > 0 && (
        <p className="meta mt-4">
          <a className="link" href="/following#muted">
            {plural(muted, 'report')} muted
          </a>
        </p>
      )}
      {roundups.length > 0 && (
        <Section title="In roundups">
          <ReportList articles={roundups} brief />
        </Section>
      )}
      <RelatedStories
        storyId={story.id}
        related={view.related}
        isInThread={view.thread !== null}
        thread={isReviewer ? putIn : undefined}
      />
      {earlier.length > 0 && (
        <Section title={`Earlier on ${entities[0]?.name}`}>
          <StoryLines stories={earlier} dated />
        </Section>
      )}
      <Section id="why" title="Why this is here">
        <WhyHere placing={await placingAt(db, view, parseInput(placingQuery, query).at, mutes)} />
      </Section>
    </Sheet>
  );
});
