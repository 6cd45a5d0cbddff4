import { Empty, Sheet } from '@/components/frame/sheet';
import { RichText } from '@/components/text/rich-text';
import { CitationCard } from '@/components/writing/citation-card';
import { unconfirmedOf } from '@/lib/ask/saved-answers';
import { page } from '@/lib/web/page';

export const metadata = { robots: 'noindex' };

export default page('reader', async ({ runtime: { db }, params: { id } }) => {
  const statements = await unconfirmedOf(db, id);
  return (
    <Sheet
      title="What could not be confirmed"
      intro={
        <>
          The model wrote these, and the check could not confirm them. They may be true or false, so compare each with
          its nearest evidence before you use it.{' '}
          <a className="link" href={`/ask/${id}`}>
            Back to the answer
          </a>
          .
        </>
      }
    >
      {statements.length === 0 && <Empty>Nothing unconfirmed is kept for this answer.</Empty>}
      {statements.map(({ text, citations: [nearest] }, place) => (
        <section key={place} className="mt-4 border-t border-ink pt-3">
          <p className="chip-warning">Unconfirmed</p>
          <p dir="auto" className="copy mt-1">
            <RichText text={text} />
          </p>
          {nearest && (
            <ol aria-label="Nearest evidence">
              <CitationCard citations={[nearest]} showQuotes />
            </ol>
          )}
        </section>
      ))}
    </Sheet>
  );
});
