import { ActionForm } from '@/components/forms/action-form';
import { Sheet } from '@/components/frame/sheet';
import { leaveLinkState, UNKNOWN_LEAVE_LINK } from '@/lib/delivery/unsubscribe';
import { unscopedRuntime } from '@/lib/runtime/runtime';
import { page } from '@/lib/web/page';
import { leave } from '../../alerts/actions';

export default page('everyone', async ({ params: { secret } }) => {
  const state = await leaveLinkState(unscopedRuntime().db, secret);
  if (state === 'unknown')
    return (
      <Sheet width="narrow" title="This link does not work" intro={UNKNOWN_LEAVE_LINK}>
        <p>
          Open the whole link from the message, or end it among{' '}
          <a className="link" href="/alerts">
            your alerts and digests
          </a>
          .
        </p>
      </Sheet>
    );
  if (state === 'ended')
    return (
      <Sheet
        width="narrow"
        title="You are unsubscribed"
        intro="Nothing more will be sent for this link's alert or digest."
      />
    );
  return (
    <Sheet width="narrow" title={`End this ${state}?`} intro="Your other alerts and digests go on.">
      <ActionForm action={leave} values={{ secret }} submit="Unsubscribe" />
    </Sheet>
  );
});
