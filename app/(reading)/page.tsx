import { ActionForm } from '@/components/forms/action-form';
import { PAGE_SIZE, Pager, pageWindow } from '@/components/frame/pager';
import { EditionBar } from '@/components/front/edition-bar';
import { EmptyFrontPage } from '@/components/front/empty-front-page';
import { MoreFromList } from '@/components/front/more-from-list';
import { NewMatches } from '@/components/front/new-matches';
import { TroubleNotice } from '@/components/front/trouble-notice';
import { MarkButtons } from '@/components/stories/mark-buttons';
import { SampleNotice } from '@/components/stories/sample-notice';
import { StoryCard } from '@/components/stories/story-card';
import { StoryGrid } from '@/components/stories/story-grid';
import { hasRole } from '@/lib/auth/roles';
import { parseInput } from '@/lib/core/parse-input';
import { followedSearches } from '@/lib/reading/followed-searches';
import { frontPage, frontPageQuery } from '@/lib/reading/front-page';
import { countTroubledSources } from '@/lib/sources/list-sources';
import { plural } from '@/lib/text/strings';
import { page } from '@/lib/web/page';
import { mark } from './actions';

export default page('anyone', async ({ runtime, person, query }) => {
  const { db } = runtime;
  const wanted = parseInput(frontPageQuery, query);
  const { offset } = pageWindow(query);
  const front = await frontPage(runtime, person, wanted, { size: PAGE_SIZE, offset });
  const { stories } = front;
  const [isAdmin, isPlain] = [hasRole(person, 'admin'), offset === 0 && Object.keys(wanted).length === 0];

  return (
    <>
      <h1 className="sr-only">Front page</h1>
      {stories[0]?.lead.sample && <SampleNotice isAdmin={isAdmin} />}
      {isAdmin && isPlain && <TroubleNotice {...await countTroubledSources(db)} />}
      <EditionBar query={query} topics={front.topics} fresh={front.fresh} signedIn={person !== null} />
      {person && isPlain && <NewMatches searches={await followedSearches(db, person.id)} />}
      {stories.length === 0 && <EmptyFrontPage query={query} isAdmin={isAdmin} />}
      <StoryGrid
        stories={stories}
        withLead={offset === 0}
        card={(story, lead) => (
          <StoryCard story={story} lead={lead} now={wanted.at && wanted.at < new Date() ? wanted.at : undefined}>
            {person && <MarkButtons action={mark} id={story.id} read={story.read} saved={story.saved} />}
          </StoryCard>
        )}
      />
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
