import { ActionForm } from '@/components/forms/action-form';
import { Sheet } from '@/components/frame/sheet';
import { kindLeftBy } from '@/lib/delivery/subscriptions';
import { page } from '@/lib/web/page';
import { leave } from '../../alerts/actions';

export default page('everyone', async ({ runtime: { db }, params: { secret } }) => {
  const kind = await kindLeftBy(db, secret);
  if (!kind)
    return (
      <Sheet
        width="narrow"
        title="You are unsubscribed"
        intro="Nothing more will be sent for this link's alert or digest."
      />
    );
  return (
    <Sheet width="narrow" title={`End this ${kind}?`} intro="Your other alerts and digests go on.">
      <ActionForm action={leave} values={{ secret }} submit="Unsubscribe" />
    </Sheet>
  );
});
