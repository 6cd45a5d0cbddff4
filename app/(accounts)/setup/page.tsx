import { followStarters } from '@/app/(desk)/sources/actions';
import { ActionForm } from '@/components/forms/action-form';
import { Checkbox } from '@/components/forms/fields';
import { Section, Sheet } from '@/components/frame/sheet';
import { groupBy } from '@/lib/core/collections';
import { STARTER_SOURCES } from '@/lib/sources/starter-sources';
import { page } from '@/lib/web/page';
import { showModels } from '../../(desk)/status/actions';

export default page('admin', ({ runtime: { guard } }) => (
  <Sheet
    title="Choose your sources"
    intro={
      <>
        Nothing is crawled until you choose. The sample edition is erased when you do. You can also{' '}
        <a className="link" href="/sources/add">
          add your own, or an OPML file
        </a>
        .
      </>
    }
  >
    <ActionForm action={followStarters} submit="Follow these sources" className="space-y-6">
      {[...groupBy(STARTER_SOURCES, ({ topic }) => topic)].map(([topic, sources]) => (
        <fieldset key={topic}>
          <legend className="kicker mb-1">{topic}</legend>
          <div className="grid gap-x-4 sm:grid-cols-3">
            {sources.map(({ url, title, caution }) => (
              <Checkbox
                key={url}
                name="urls[]"
                value={url}
                defaultChecked={!caution}
                label={
                  <>
                    {title} {caution && <span className="meta">({caution})</span>}
                  </>
                }
              />
            ))}
          </div>
        </fieldset>
      ))}
    </ActionForm>
    <Section id="model" title={guard.chatModel ? `The chat model is ${guard.chatModel}` : 'A chat model is optional'}>
      <p>
        Without one, Ask quotes the sentences that best answer you, and rules propose facts about AI models. With one,
        answers are written in prose and checked sentence by sentence, more facts are found, and top stories get a line
        on why they matter. It never affects rank.
      </p>
      <p>
        To connect one, put these in a file named <code>.env</code> in the folder where you start Broadsheet, and start
        it again. Any OpenAI-compatible server will do.
      </p>
      <pre className="bg-card p-4 text-sm whitespace-pre-wrap">
        {
          '# OpenAI\nBROADSHEET_CHAT_MODEL=a-name-from-the-list-below\nOPENAI_API_KEY=your-key\n\n# or Ollama, on this machine\nBROADSHEET_CHAT_MODEL=llama3.1:8b\nOPENAI_BASE_URL=http://127.0.0.1:11434/v1'
        }
      </pre>
      <p>
        Start Ollama with <code>OLLAMA_CONTEXT_LENGTH=16384</code>: its default context is small, and it cuts a longer
        prompt without a word. Any small, current model will do.
      </p>
      <ActionForm action={showModels} submit="List the endpoint's models" look="button-quiet" />
    </Section>
  </Sheet>
));
