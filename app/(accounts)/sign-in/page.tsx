import { SignInForm } from '@/components/account/sign-in-form';
import { Field } from '@/components/forms/fields';
import { Sheet } from '@/components/frame/sheet';
import { hasAdmin } from '@/lib/auth/users';
import { page } from '@/lib/web/page';
import { safePath } from '@/lib/web/safe-path';

export default page('everyone', async ({ runtime, query }) => (
  <Sheet
    width="narrow"
    title="Sign in"
    intro={
      (await hasAdmin(runtime.db))
        ? 'Accounts are by invitation. An admin can also reset your password.'
        : 'There is no admin yet. Open the one-time link that Broadsheet printed when it started.'
    }
  >
    <SignInForm next={safePath(query.next)} submit="Sign in">
      <Field label="Email" name="email" type="email" autoComplete="username" required />
      <Field label="Password" name="password" type="password" autoComplete="current-password" required />
    </SignInForm>
  </Sheet>
));
