import { Sheet } from '@/components/frame/sheet';
import { page } from '@/lib/web/page';

export default page('everyone', () => (
  <Sheet
    title="Security"
    intro="Every page that Broadsheet reads may be an attack, so it assumes that the model obeys the attacker, and makes that harmless."
  />
));
