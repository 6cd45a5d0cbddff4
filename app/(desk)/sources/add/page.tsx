import { ActionForm } from '@/components/forms/action-form';
import { Checkbox, Field, TextArea } from '@/components/forms/fields';
import { Section, Sheet } from '@/components/frame/sheet';
import { AddSourceForm } from '@/components/sources/add-source-form';
import { UploadForm } from '@/components/sources/upload-form';
import { page } from '@/lib/web/page';
import { addArticle, previewOrFollow } from '../actions';

export default page('admin', () => (
  <Sheet
    title="Add a source"
    intro="A site with no feed can be followed by its news page, and a price list or changelog can be watched for changes."
  >
    <AddSourceForm action={previewOrFollow} />
    <Section title="Bring your subscriptions">
      <UploadForm
        label="An OPML file from another reader. Its folders become topics."
        accept=".opml,.xml"
        route="/api/v1/sources/import"
        noun="source"
      />
    </Section>
    <Section title="Import articles">
      <UploadForm
        label="A PDF, a saved message (.eml), an export of Pocket, Instapaper or wallabag, or JSON Lines in which each article has a url, a title, and text or html. It is for members. Only a record of JSON Lines can say that it is public."
        accept=".jsonl,.ndjson,.json,.txt,.csv,.zip,.html,.pdf,.eml"
        route="/api/v1/articles"
        noun="article"
      />
    </Section>
    <Section title="Add one article">
      <ActionForm action={addArticle} submit="Add the article">
        <Field label="Its address" name="url" required />
        <Field label="Title" name="title" placeholder="Optional" />
        <TextArea label="Text" name="text" hint="Leave it empty to fetch the page." />
        <Checkbox name="visibility" value="public" label="Let visitors see it. Otherwise it is for members." />
      </ActionForm>
    </Section>
  </Sheet>
));
