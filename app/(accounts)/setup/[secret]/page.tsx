import { LinkPage } from '@/components/account/link-page';
import { findLink, whyLinkIsDead } from '@/lib/auth/one-time-links';
import { unscopedRuntime } from '@/lib/runtime/runtime';
import { oidcProvider } from '@/lib/web/oidc-provider';
import { page } from '@/lib/web/page';
import { redeem } from '../../actions';

export default page('everyone', async ({ runtime, params: { secret } }) => (
  <LinkPage
    link={(await findLink(unscopedRuntime().db, secret)) ?? (await whyLinkIsDead(unscopedRuntime().db, secret))}
    secret={secret}
    redeem={redeem}
    hasProvider={oidcProvider(runtime.settings) !== null}
  />
));
