import { DraftChecker } from '@/components/check/draft-checker';
import { Sheet } from '@/components/frame/sheet';
import { SAMPLE_DRAFT } from '@/lib/ingest/sample/edition';
import { showsSample } from '@/lib/upkeep/intake';
import { page } from '@/lib/web/page';
import { checkWithoutScripts } from './actions';

export default page('reader', async ({ runtime: { db } }) => (
  <Sheet
    title="Check a draft"
    intro="Paste a memo or a post. Each sentence is looked up in the archive, and marked with the words that support or contradict it. The draft is not kept, and no chat model sees it."
  >
    <DraftChecker withoutScripts={checkWithoutScripts} example={(await showsSample(db)) ? SAMPLE_DRAFT : undefined} />
  </Sheet>
));
