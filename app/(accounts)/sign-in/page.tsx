import { SignInForm } from '@/components/account/sign-in-form';
import { SsoButton } from '@/components/account/sso-button';
import { Field } from '@/components/forms/fields';
import { Sheet } from '@/components/frame/sheet';
import { SSO_REFUSALS, type SsoRefusal } from '@/lib/auth/single-sign-on';
import { hasAdmin } from '@/lib/auth/users';
import { canMail } from '@/lib/core/mail';
import { unscopedRuntime } from '@/lib/runtime/runtime';
import { oidcProvider } from '@/lib/web/oidc-provider';
import { page } from '@/lib/web/page';
import { safePath } from '@/lib/web/safe-path';

export default page('everyone', async ({ runtime, query }) => (
  <Sheet
    width="narrow"
    title="Sign in"
    intro={
      (await hasAdmin(unscopedRuntime().db))
        ? 'Accounts are by invitation. An admin can also reset your password.'
        : 'There is no admin yet. Open the one-time link that Broadsheet printed when it started.'
    }
  >
    {query.error && (
      <p role="alert" className="notice mb-4">
        {Object.hasOwn(SSO_REFUSALS, query.error)
          ? SSO_REFUSALS[query.error as SsoRefusal]
          : "Signing in through the provider failed. Try again; the server's log has the cause."}
      </p>
    )}
    {oidcProvider(runtime.settings) && <SsoButton next={safePath(query.next)} />}
    <SignInForm next={safePath(query.next)} submit="Sign in">
      <Field label="Email" name="email" type="email" autoComplete="username" required />
      <Field label="Password" name="password" type="password" autoComplete="current-password" required />
    </SignInForm>
    {canMail(runtime.settings) && (
      <a className="link tap mt-4 text-sm" href="/sign-in/forgot">
        I forgot it
      </a>
    )}
  </Sheet>
));
