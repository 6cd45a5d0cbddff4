import { permanentRedirect } from 'next/navigation';
import { EmptyTable } from '@/components/capabilities/empty-table';
import { FactHistory } from '@/components/capabilities/fact-history';
import { Offers } from '@/components/capabilities/offers';
import { Coverage } from '@/components/entities/coverage';
import { EditEntity } from '@/components/entities/edit-entity';
import { EntityChips } from '@/components/entities/entity-chips';
import { EntityStories } from '@/components/entities/entity-stories';
import { ReviewName } from '@/components/entities/review-name';
import { ActionForm } from '@/components/forms/action-form';
import { QueryBox } from '@/components/forms/query-box';
import { pageWindow } from '@/components/frame/pager';
import { Section, Sheet } from '@/components/frame/sheet';
import { hasRole } from '@/lib/auth/roles';
import { historyOf } from '@/lib/capabilities/approved-facts';
import { sampleIllustration } from '@/lib/capabilities/illustration';
import { isSellers } from '@/lib/capabilities/offers';
import { CATEGORIES } from '@/lib/entities/categories';
import { mentionsByWeek, namesAlongside } from '@/lib/entities/coverage';
import { getEntity, relatedModels } from '@/lib/entities/entities';
import { nameKey } from '@/lib/text/names/name-key';
import { entityStories } from '@/lib/reading/entity-stories';
import { followOfEntity } from '@/lib/reading/follow-of-entity';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { entityHref, hrefWith } from '@/lib/web/href';
import { page } from '@/lib/web/page';
import { rename, splitOff, withdraw } from '../../../(desk)/review/actions';
import { follow, unfollow } from '../../actions';
import { categorise, hide } from '../../names/actions';

const STORIES_SHOWN = 12;

export default page('anyone', async ({ runtime: { db }, person, params, query }) => {
  const entity = await getEntity(db, params.id);
  const { id, kind, name, maker, aliases, category } = entity;
  if (id !== params.id) permanentRedirect(entityHref(entity));
  const history = await historyOf(db, id);
  const related = await relatedModels(db, entity);
  const news = await entityStories(db, id, query.show, pageWindow(query, STORIES_SHOWN));
  const followId = person && (await followOfEntity(db, person.id, id));
  const illustration = history.length > 0 ? [] : (await sampleIllustration(db)).filter((model) => model.id === id);
  const isReviewer = hasRole(person, 'reviewer');
  const others = aliases.filter((alias) => nameKey(alias) !== nameKey(name));
  return (
    <Sheet
      title={name}
      kicker={
        kind === 'model' ? (
          <>
            <a href="/capabilities">AI model</a>
            {maker && (
              <>
                {' '}
                · <a href={entityHref(maker)}>{withoutMarkers(maker.name)}</a>
              </>
            )}
          </>
        ) : kind === 'name' ? (
          <a href="/names">{category ? CATEGORIES[category] : 'Name'}</a>
        ) : (
          'Organisation'
        )
      }
      intro={
        others.length > 0 && (
          <span className="text-sm">
            Also written <bdi>{others.join(', ')}</bdi>
          </span>
        )
      }
    >
      <div className="row mb-6">
        <a
          className="button"
          href={hrefWith('/ask', { q: `What is the latest on ${withoutMarkers(name)}?`, entity: id })}
        >
          Ask what is new
        </a>
        {person && !followId && (
          <ActionForm action={follow} values={{ entity: id }} submit="Follow" look="button-quiet" className="row" />
        )}
        {followId && (
          <ActionForm action={unfollow} values={{ id: followId }} submit="Unfollow" look="button-quiet" className="row">
            <a className="link text-sm" href={`/following#${followId}`}>
              Following
            </a>
          </ActionForm>
        )}
        {isReviewer && kind === 'model' && (
          <a className="button-quiet" href={`/review?model=${id}`}>
            Review its proposals
          </a>
        )}
      </div>
      {illustration.length > 0 ? (
        <EmptyTable illustration={illustration} />
      ) : (
        kind === 'model' && history.length === 0 && <p className="meta">No fact about it has been approved yet.</p>
      )}
      <FactHistory
        history={history.filter(([present]) => !isSellers(present))}
        withdraw={isReviewer ? withdraw : undefined}
      />
      <Offers
        history={history.filter(([present]) => isSellers(present))}
        withdraw={isReviewer ? withdraw : undefined}
      />
      <EntityStories {...news} name={name} query={query} />
      <Coverage weeks={await mentionsByWeek(db, id)} alongside={await namesAlongside(db, entity)} />
      <Section title="Ask within it">
        <form action="/ask">
          <input type="hidden" name="entity" value={id} />
          <QueryBox label={`Ask the articles that name ${withoutMarkers(name)}`} submit="Ask" />
        </form>
      </Section>
      {related.length > 0 && (
        <Section title={kind === 'model' ? 'Related models' : 'Its models'}>
          <EntityChips entities={related} />
        </Section>
      )}
      {isReviewer && <EditEntity entity={entity} others={others} rename={rename} split={splitOff} />}
      {isReviewer && kind !== 'model' && related.length === 0 && (
        <ReviewName entity={entity} categorise={categorise} hide={hide} />
      )}
    </Sheet>
  );
});
