import { ActionForm } from '@/components/forms/action-form';
import { Field } from '@/components/forms/fields';
import { Sheet } from '@/components/frame/sheet';
import { page } from '@/lib/web/page';
import { askForReset } from '../../actions';

export default page('everyone', () => (
  <Sheet width="narrow" title="Reset your password">
    <ActionForm action={askForReset} submit="Mail me a link">
      <Field label="Email" name="email" type="email" autoComplete="username" required />
    </ActionForm>
  </Sheet>
));
