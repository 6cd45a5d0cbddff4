import { DraftChecker } from '@/components/check/draft-checker';
import { Sheet } from '@/components/frame/sheet';
import { page } from '@/lib/web/page';
import { checkWithoutScripts } from './actions';

export default page('reader', () => (
  <Sheet
    title="Check a draft"
    intro="Paste a memo or a post. Each sentence is looked up in the archive, and marked with the words that support or contradict it. The draft is not kept, and no chat model sees it."
  >
    <DraftChecker withoutScripts={checkWithoutScripts} />
  </Sheet>
));
