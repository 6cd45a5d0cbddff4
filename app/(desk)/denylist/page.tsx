import { ActionForm } from '@/components/forms/action-form';
import { TextArea } from '@/components/forms/fields';
import { Sheet } from '@/components/frame/sheet';
import { loadDenylist } from '@/lib/sources/trust-policy';
import { page } from '@/lib/web/page';
import { saveDenylist } from './actions';

export default page('admin', async ({ runtime }) => (
  <Sheet
    title="Denied names"
    intro="Vendors seed forums with their products' names, so that they turn up in answers. A name here is removed from outsiders' text before it is indexed, prompted or shown. The originals keep it, so taking a name off the list brings it back."
  >
    <ActionForm action={saveDenylist} submit="Save">
      <TextArea
        label="Names"
        name="names"
        rows={12}
        defaultValue={(await loadDenylist(runtime.db)).join('\n')}
        hint="One to a line. Whole words match, in any case or disguise."
      />
    </ActionForm>
  </Sheet>
));
