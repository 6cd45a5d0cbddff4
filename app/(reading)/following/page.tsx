import { ActionForm } from '@/components/forms/action-form';
import { Field, Select, TextArea } from '@/components/forms/fields';
import { Section, Sheet } from '@/components/frame/sheet';
import { ReportList } from '@/components/stories/report-list';
import { summariesById } from '@/lib/articles/article-summary';
import { groupBy } from '@/lib/core/collections';
import { endOfLog } from '@/lib/events/events';
import { type FollowedMatches, followedSearches } from '@/lib/reading/followed-searches';
import { loadMutes } from '@/lib/reading/mutes';
import { sourceChoices } from '@/lib/sources/list-sources';
import { plural } from '@/lib/text/strings';
import { entityHref, hrefWith } from '@/lib/web/href';
import { page } from '@/lib/web/page';
import { follow, muteSource, muteWords, seeMatches, unfollow } from '../actions';

const MATCHES_SHOWN = 10;

function pageOf({
  query,
  sourceId,
  threadId,
  entity,
}: Pick<FollowedMatches, 'query' | 'sourceId' | 'threadId' | 'entity'>): string {
  if (threadId) return `/threads/${threadId}`;
  return entity ? entityHref(entity) : hrefWith('/search', { q: query, source: sourceId, order: 'date' });
}

export default page('reader', async ({ runtime: { db }, person }) => {
  const shown = String(await endOfLog(db));
  const searches = await followedSearches(db, person.id);
  const articles = await summariesById(
    db,
    searches.flatMap(({ articleIds }) => articleIds.slice(0, MATCHES_SHOWN)),
  );
  const { words, sourceIds } = await loadMutes(db, person.id);
  const sources = groupBy(await sourceChoices(db), ({ id }) => sourceIds.includes(id));

  return (
    <Sheet title="Following and muted" intro="These shape your own front page and briefing, and nobody else's.">
      <ActionForm action={follow} submit="Follow" reset className="row items-end">
        <Field
          label="Follow a search"
          name="q"
          placeholder={'"open weights" licence'}
          maxLength={200}
          required
          className="grow"
        />
      </ActionForm>
      {searches.map(({ id, query, sourceId, threadId, label, entity, feedKey, articleIds }) => (
        <Section key={id} id={id} title={label}>
          <div className="meta row">
            <span>{articleIds.length > 0 ? plural(articleIds.length, 'new match', 'new matches') : 'Nothing new'}</span>
            <a className="link" href={pageOf({ query, sourceId, threadId, entity })}>
              {threadId ? 'The whole thread' : 'All matches'}
            </a>
            <a
              className="link"
              href={hrefWith('/alerts', { q: query, entity: entity?.name, source: sourceId, thread: threadId })}
            >
              Alert me
            </a>
            <a className="link" href={`/feeds/following/${feedKey}`}>
              Private feed
            </a>
            {articleIds.length > 0 && (
              <ActionForm
                action={seeMatches}
                values={{ id, shown }}
                submit="Mark as seen"
                look="link"
                className="row"
              />
            )}
            <ActionForm action={unfollow} values={{ id }} submit="Stop following" look="link" className="row" />
          </div>
          <ReportList
            articles={articleIds.slice(0, MATCHES_SHOWN).flatMap((articleId) => articles.get(articleId) ?? [])}
          />
        </Section>
      ))}
      <Section id="muted" title="Muted words">
        <ActionForm action={muteWords} submit="Save">
          <TextArea
            label="Hide a story whose headline has any of these"
            name="words"
            defaultValue={words.join('\n')}
            hint="A word or phrase on each line."
          />
        </ActionForm>
      </Section>
      <Section title="Muted sources">
        {sources.get(true)?.map(({ id, name }) => (
          <ActionForm
            key={id}
            action={muteSource}
            values={{ id, muted: 'false' }}
            submit="Unmute"
            look="button-quiet"
            className="row justify-between"
          >
            <bdi>{name}</bdi>
          </ActionForm>
        ))}
        {sources.has(false) && (
          <ActionForm
            action={muteSource}
            values={{ muted: 'true' }}
            submit="Mute"
            look="button-quiet"
            className="row items-end"
          >
            <Select
              label="Source"
              name="id"
              choices={Object.fromEntries(sources.get(false)?.map(({ id, name }) => [id, name]) ?? [])}
              className="grow"
            />
          </ActionForm>
        )}
      </Section>
    </Sheet>
  );
});
