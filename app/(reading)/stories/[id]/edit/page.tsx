import { ActionForm } from '@/components/forms/action-form';
import { Checkbox, Field, Select } from '@/components/forms/fields';
import { Section, Sheet } from '@/components/frame/sheet';
import { RichText } from '@/components/text/rich-text';
import { bylineOf } from '@/lib/articles/byline';
import { mergeCandidates } from '@/lib/headlines/edit-stories';
import { SECTION_TITLES } from '@/lib/headlines/sections';
import { getStory } from '@/lib/headlines/stories';
import { page } from '@/lib/web/page';
import { merge, moveToSection, split } from './actions';

export default page('reviewer', async ({ runtime: { db }, params }) => {
  const story = await getStory(db, params.id);
  const { id, articles } = story;

  return (
    <Sheet title={story.title} kicker={<a href={`/stories/${id}`}>Correct this story</a>}>
      <ActionForm action={moveToSection} values={{ id }} submit="Move" className="row items-end">
        <Select
          label="Section"
          name="section"
          choices={{ ...SECTION_TITLES, other: 'No section' }}
          defaultValue={story.section}
          className="grow"
        />
      </ActionForm>
      <Section title="Merge it into another">
        <ActionForm action={merge} values={{ id }} submit="Merge">
          <fieldset>
            <legend className="meta mb-1">The nearest headlines of the same days</legend>
            {(await mergeCandidates(db, story)).map((other) => (
              <Checkbox
                key={other.id}
                type="radio"
                name="into"
                value={other.id}
                label={
                  <bdi>
                    <RichText text={other.title} />
                  </bdi>
                }
              />
            ))}
          </fieldset>
          <Field label="Or the address of any story here" name="address" />
        </ActionForm>
      </Section>
      {articles.length > 1 && (
        <Section title="Split some reports off">
          <ActionForm action={split} values={{ id }} submit="Make them a story of their own">
            <div>
              {articles.map((article) => (
                <Checkbox
                  key={article.id}
                  name="articleIds[]"
                  value={article.id}
                  label={
                    <>
                      <bdi>
                        <RichText text={article.title} />
                      </bdi>{' '}
                      <span className="meta">{bylineOf(article)}</span>
                    </>
                  }
                />
              ))}
            </div>
          </ActionForm>
        </Section>
      )}
    </Sheet>
  );
});
