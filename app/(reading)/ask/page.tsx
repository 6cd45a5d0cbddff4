import { Conversation } from '@/components/ask/conversation';
import { ActionForm } from '@/components/forms/action-form';
import { Sheet } from '@/components/frame/sheet';
import { ScopeFields } from '@/components/search/scope-fields';
import { readArticle } from '@/lib/articles/read-article';
import { suggestedQuestions } from '@/lib/ask/suggested-questions';
import { getEntity } from '@/lib/entities/entities';
import { getStory } from '@/lib/headlines/stories';
import { SAMPLE_QUESTIONS, SAMPLE_TIMELINE } from '@/lib/ingest/sample/edition';
import { sourceChoices } from '@/lib/sources/list-sources';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { entityHref, hrefWith } from '@/lib/web/href';
import { page } from '@/lib/web/page';
import { askWithoutScripts } from './actions';

export default page('anyone', async ({ runtime: { db }, person, query }) => {
  const story = query.story ? await getStory(db, query.story) : null;
  const article = query.article ? await readArticle(db, query.article) : null;
  const entity = query.entity ? await getEntity(db, query.entity) : null;
  const only = story
    ? { title: story.title, href: `/stories/${story.id}` }
    : article
      ? { title: article.title, href: `/articles/${article.id}` }
      : entity && { title: entity.name, href: entityHref(entity) };
  const suggestions = only || query.q ? [] : await suggestedQuestions(db, [...SAMPLE_QUESTIONS, SAMPLE_TIMELINE]);
  const intro = only ? (
    <>
      Only about{' '}
      <a dir="auto" className="link" href={only.href}>
        {withoutMarkers(only.title)}
      </a>
      .{' '}
      <a className="link" href="/ask">
        Ask the whole archive
      </a>
      .
    </>
  ) : (
    'Every sentence of an answer comes from an article here, and cites it.'
  );
  return (
    <Sheet title="Ask the archive" intro={intro}>
      {query.q && (
        <noscript>
          <ActionForm
            action={askWithoutScripts}
            values={{
              question: query.q,
              storyId: story?.id ?? '',
              ...(entity && { entityId: entity.id }),
              ...(article && { 'articleIds[]': article.id }),
              ...(query.kind && { kind: query.kind }),
              ...(query.after && { after: query.after }),
              ...(query.source && { 'sourceIds[]': query.source }),
            }}
            submit="Show the answer"
            className="mb-6"
          />
        </noscript>
      )}
      <Conversation
        question={query.q}
        kind={query.kind}
        storyId={story?.id}
        entityId={entity?.id}
        articleId={article?.id}
        after={query.after ? [query.after] : []}
        sourceIds={query.source?.split(',')}
        scope={!only && <ScopeFields sources={await sourceChoices(db)} query={query} />}
      >
        {suggestions.length > 0 && <h2 className="kicker mb-0">Try one of these</h2>}
        <ul className="divide-y">
          {suggestions.map(({ question, storyId, about }) => (
            <li key={storyId ?? question}>
              <a
                className="copy block py-2.5 hover:text-accent"
                href={hrefWith('/ask', { q: question, story: storyId })}
              >
                {about && `“${withoutMarkers(about)}”: `}
                {withoutMarkers(question)}
              </a>
            </li>
          ))}
        </ul>
      </Conversation>
      {person && (
        <p className="meta row mt-6">
          <a className="link" href="/check">
            Check a draft
          </a>
          <a className="link" href="/ask/history">
            Your earlier questions
          </a>
        </p>
      )}
    </Sheet>
  );
});
