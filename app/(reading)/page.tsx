import { ActionForm } from '@/components/forms/action-form';
import { PAGE_SIZE, Pager, pageWindow } from '@/components/frame/pager';
import { EditionBar } from '@/components/front/edition-bar';
import { EmptyFrontPage } from '@/components/front/empty-front-page';
import { FiveLines } from '@/components/front/five-lines';
import { FrontLayout } from '@/components/front/front-layout';
import { MoreFromList } from '@/components/front/more-from-list';
import { NewMatches } from '@/components/front/new-matches';
import { PausedNotice } from '@/components/front/paused-notice';
import { RisingNames } from '@/components/front/rising-names';
import { StepsLeft } from '@/components/front/steps-left';
import { TroubleNotice } from '@/components/front/trouble-notice';
import { MarkButtons } from '@/components/stories/mark-buttons';
import { SampleNotice } from '@/components/stories/sample-notice';
import { StoryCard } from '@/components/stories/story-card';
import { StoryGrid } from '@/components/stories/story-grid';
import { StoryLines } from '@/components/stories/story-lines';
import { hasRole } from '@/lib/auth/roles';
import { parseInput } from '@/lib/core/parse-input';
import { countPaused } from '@/lib/delivery/subscriptions';
import { SHELF_TITLES } from '@/lib/headlines/shelves';
import { followedSearches } from '@/lib/reading/followed-searches';
import { frontPage, frontPageQuery, type ShownStory } from '@/lib/reading/front-page';
import { risingNames } from '@/lib/reading/rising-names';
import { countTroubledSources } from '@/lib/sources/list-sources';
import { plural } from '@/lib/text/strings';
import { nextSteps } from '@/lib/upkeep/next-steps';
import { page } from '@/lib/web/page';
import { mark } from './actions';

export default page('anyone', async ({ runtime: { db }, person, since, query }) => {
  const wanted = parseInput(frontPageQuery, query);
  const { offset } = pageWindow(query);
  const front = await frontPage(db, person && { id: person.id, since }, wanted, { size: PAGE_SIZE, offset });
  const { stories, layout } = front;
  const isAdmin = hasRole(person, 'admin');
  const isPlain = offset === 0 && Object.keys(wanted).length === 0;
  const now = wanted.at && wanted.at < new Date() ? wanted.at : undefined;
  const tools = person
    ? ({ id, read, saved }: ShownStory) => <MarkButtons action={mark} {...{ id, read, saved }} />
    : undefined;

  return (
    <>
      <h1 className={wanted.section ? 'headline mb-2 text-3xl' : 'sr-only'}>
        {wanted.section ? SHELF_TITLES[wanted.section] : 'Front page'}
      </h1>
      {stories[0]?.lead.sample && <SampleNotice isAdmin={isAdmin} />}
      {person && isAdmin && isPlain && !stories[0]?.lead.sample && <StepsLeft steps={await nextSteps(db, person.id)} />}
      {isAdmin && isPlain && <TroubleNotice {...await countTroubledSources(db)} />}
      {person && isPlain && <PausedNotice count={await countPaused(db, person.id)} />}
      <EditionBar query={query} topics={front.topics} fresh={front.fresh} signedIn={person !== null} />
      {person && isPlain && <NewMatches searches={await followedSearches(db, person.id)} />}
      {stories.length === 0 && <EmptyFrontPage query={query} isAdmin={isAdmin} muted={front.muted} />}
      {layout && isPlain && <FiveLines stories={layout.top} />}
      {layout && isPlain && <RisingNames names={await risingNames(db, person?.id)} />}
      {layout ? (
        <FrontLayout {...{ layout, query, now, tools }} />
      ) : wanted.view ? (
        <StoryLines stories={stories} tools={tools} />
      ) : (
        <StoryGrid
          stories={stories}
          card={(story) => (
            <StoryCard story={story} now={now}>
              {tools?.(story)}
            </StoryCard>
          )}
        />
      )}
      <MoreFromList groups={front.moreFrom} query={query} />
      {person && stories.length > 0 && (
        <div className="meta row justify-between border-t pt-3">
          <ActionForm action={mark} values={{ read: 'true' }} className="row">
            {stories.map(({ id }) => (
              <input key={id} type="hidden" name="ids[]" value={id} />
            ))}
            <button data-key="A" className="button-quiet">
              Mark this page as read
            </button>
          </ActionForm>
          {front.muted > 0 && (
            <a className="link" href="/following#muted">
              {plural(front.muted, 'story', 'stories')} muted
            </a>
          )}
        </div>
      )}
      <Pager query={query} more={front.more} />
    </>
  );
});
