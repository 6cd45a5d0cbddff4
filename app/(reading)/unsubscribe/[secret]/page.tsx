import { ActionForm } from '@/components/forms/action-form';
import { Sheet } from '@/components/frame/sheet';
import { page } from '@/lib/web/page';
import { leave } from '../../alerts/actions';

export default page('everyone', async ({ runtime: { db }, params: { secret } }) => {
  const subscription = await db.subscription.findUnique({ where: { leaveKey: secret } });
  if (!subscription)
    return (
      <Sheet
        width="narrow"
        title="You are unsubscribed"
        intro="Nothing more will be sent for this link's alert or digest."
      />
    );
  return (
    <Sheet
      width="narrow"
      title={`End this ${subscription.about === 'digest' ? 'digest' : 'alert'}?`}
      intro="Your other alerts and digests go on."
    >
      <ActionForm action={leave} values={{ secret }} submit="Unsubscribe" />
    </Sheet>
  );
});
