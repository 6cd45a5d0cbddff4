import { notFound, permanentRedirect } from 'next/navigation';
import { rename, withdraw } from '@/app/(desk)/review/actions';
import { EvidenceQuote } from '@/components/capabilities/evidence-quote';
import { ActionForm } from '@/components/forms/action-form';
import { Checkbox, Field, Select } from '@/components/forms/fields';
import { Empty, Section, Sheet } from '@/components/frame/sheet';
import { LocalTime } from '@/components/text/local-time';
import { hasRole } from '@/lib/auth/roles';
import { historyOf } from '@/lib/capabilities/approved-facts';
import { getModel } from '@/lib/capabilities/models';
import { REASONS } from '@/lib/capabilities/reasons';
import { showField, showValue } from '@/lib/capabilities/show-value';
import { page } from '@/lib/web/page';

export default page('anyone', async ({ runtime: { db }, person, params }) => {
  const { id, name } = await getModel(db, params.id);
  const [history, isReviewer] = [await historyOf(db, id), hasRole(person, 'reviewer')];
  // Even the name of a model is not public until one of its facts is.
  if (!name || (history.length === 0 && !isReviewer)) notFound();
  if (id !== params.id) permanentRedirect(`/capabilities/${id}`);
  return (
    <Sheet
      title={name}
      kicker={<a href="/capabilities">AI models</a>}
      intro={
        isReviewer && (
          <a className="link" href={`/review?model=${id}`}>
            Review its proposals
          </a>
        )
      }
    >
      {history.length === 0 && <Empty>Nothing about it has been approved, so only reviewers see this page.</Empty>}
      {history.map((values) => (
        <section key={values[0].id} className="border-t py-4">
          <h2 className="kicker">{showField(values[0])}</h2>
          {values.map((fact, index) => (
            <div
              key={fact.id}
              id={fact.id}
              className="mt-2 grid scroll-mt-16 gap-x-6 gap-y-1 sm:grid-cols-[12rem_minmax(0,1fr)]"
            >
              <div>
                <p className={`headline ${index === 0 ? 'text-2xl' : 'text-lg text-muted'}`}>
                  {index > 0 && 'Earlier: '}
                  {showValue(fact)}
                </p>
                <p className="meta">
                  As of <LocalTime time={fact.asOf} show="day" />
                </p>
              </div>
              <div className="space-y-2">
                {fact.evidence.map((piece) => (
                  <EvidenceQuote key={piece.revisionId} piece={piece} />
                ))}
                <div className="meta row">
                  <span>
                    Approved by {fact.approvedBy ?? 'a reviewer'} on <LocalTime time={fact.approvedAt} show="day" />
                  </span>
                  {isReviewer && (
                    <details className="open:basis-full">
                      <summary className="link list-none py-0.5">Withdraw</summary>
                      <ActionForm
                        action={withdraw}
                        values={{ id: fact.id }}
                        submit="Withdraw it"
                        look="button-quiet"
                        className="row items-end text-ink"
                      >
                        <Select label="Why" name="reason" choices={REASONS} />
                      </ActionForm>
                    </details>
                  )}
                </div>
              </div>
            </div>
          ))}
        </section>
      ))}
      {isReviewer && (
        <Section title="Rename or merge">
          <ActionForm action={rename} values={{ id }} submit="Rename" className="space-y-2">
            <Field
              label="Name"
              name="name"
              defaultValue={name}
              required
              hint="Articles that use the old name still lead here."
            />
            <Checkbox
              name="mayMerge"
              label="If another model has that name, merge this one into it. That cannot be undone."
            />
          </ActionForm>
        </Section>
      )}
    </Sheet>
  );
});
