import { ActionForm } from '@/components/forms/action-form';
import { Checkbox } from '@/components/forms/fields';
import { Empty, Sheet } from '@/components/frame/sheet';
import { showField, showValue } from '@/lib/capabilities/show-value';
import { staleProposals } from '@/lib/capabilities/stale-proposals';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { hrefWith } from '@/lib/web/href';
import { page } from '@/lib/web/page';
import { dismiss } from '../actions';

export default page('reviewer', async ({ runtime, query }) => {
  const { stale, next } = await staleProposals(runtime, query.after);
  return (
    <Sheet
      title="What today's rules would not propose"
      kicker={<a href="/review">Review</a>}
      intro="Their articles were read again just now. The rules miss many right facts, so tick only those that are wrong."
    >
      {stale.length === 0 ? (
        <Empty>The rules would propose all of these again.</Empty>
      ) : (
        <ActionForm action={dismiss} submit="Dismiss those ticked" className="space-y-1">
          {stale.map((proposal) => (
            <Checkbox
              key={proposal.id}
              name="ids[]"
              value={proposal.id}
              label={`${withoutMarkers(proposal.model)} · ${showField(proposal)}: ${showValue(proposal)}`}
            />
          ))}
        </ActionForm>
      )}
      {next && (
        <a className="link tap mt-4" href={hrefWith('/review/stale', { after: next })}>
          Look at later proposals
        </a>
      )}
    </Sheet>
  );
});
