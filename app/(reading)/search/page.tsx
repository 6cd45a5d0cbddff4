import { NameSuggestions } from '@/components/entities/name-suggestions';
import { ActionForm } from '@/components/forms/action-form';
import { Select } from '@/components/forms/fields';
import { QueryBox } from '@/components/forms/query-box';
import { PAGE_SIZE, Pager, pageWindow } from '@/components/frame/pager';
import { Sheet } from '@/components/frame/sheet';
import { ScopeFields } from '@/components/search/scope-fields';
import { SearchResults } from '@/components/search/search-results';
import { parseInput } from '@/lib/core/parse-input';
import { listEntities } from '@/lib/entities/entities';
import { followOfSearch } from '@/lib/reading/followed-searches';
import { searchAs } from '@/lib/search/search-as';
import { searchQuery } from '@/lib/search/search-passages';
import { sourceChoices } from '@/lib/sources/list-sources';
import { MAX_NAME } from '@/lib/text/names/written-names';
import { hangUpSignal } from '@/lib/web/hang-up';
import { hrefWith } from '@/lib/web/href';
import { page } from '@/lib/web/page';
import { callerAddress } from '@/lib/web/session';
import { follow, unfollow } from '../actions';

export default page('anyone', async ({ runtime, person, query }) => {
  const { q } = query;
  const found = q
    ? await searchAs(
        runtime,
        { person, address: await callerAddress(), signal: hangUpSignal() },
        parseInput(searchQuery, { ...query, limit: PAGE_SIZE, cursor: String(pageWindow(query).offset) }),
        { eachOnce: true },
      )
    : null;
  const followId = person && q && (await followOfSearch(runtime.db, person.id, q, query.source));
  return (
    <Sheet
      title="Search"
      intro={
        !q && (
          <>
            Put a phrase in <code>&quot;quotes&quot;</code>, or a <code>-minus</code> before a word to leave it out.
          </>
        )
      }
    >
      <form role="search">
        <NameSuggestions
          given={q && q.length <= MAX_NAME ? (await listEntities(runtime.db, { q, limit: 6 })).items : []}
        >
          <QueryBox label="Search the archive" submit="Search" defaultValue={q} autoFocus={!q} />
        </NameSuggestions>
        <ScopeFields sources={await sourceChoices(runtime.db)} query={query}>
          <Select
            label="Order"
            name="order"
            choices={{ relevance: 'Best first', date: 'Newest first' }}
            defaultValue={query.order}
          />
        </ScopeFields>
      </form>
      {q && (
        <div className="meta row my-3">
          <a className="link" href={hrefWith('/ask', { q })}>
            Ask this instead{' '}
          </a>
          {person && (
            <ActionForm
              action={followId ? unfollow : follow}
              values={followId ? { id: followId } : { q, source: query.source ?? '' }}
              submit={followId ? 'Stop following' : 'Follow this search'}
              look="link"
              className="row"
            />
          )}
        </div>
      )}
      {found && <SearchResults hits={found.items} />}
      <Pager query={query} more={Boolean(found?.next)} />
    </Sheet>
  );
});
