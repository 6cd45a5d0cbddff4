import { redirect } from 'next/navigation';
import { CheckedDraft } from '@/components/check/checked-draft';
import { Sheet } from '@/components/frame/sheet';
import { checkDraft } from '@/lib/drafts/check-draft';
import { SAMPLE_DRAFT } from '@/lib/ingest/sample/edition';
import { withoutLargeModel } from '@/lib/models/without-large-model';
import { showsSample } from '@/lib/upkeep/intake';
import { page } from '@/lib/web/page';
import { callerAddress } from '@/lib/web/session';

export default page('anyone', async ({ runtime, person }) => {
  if (!(await showsSample(runtime.db))) redirect('/check');
  const address = await callerAddress();
  const context = { ...runtime, models: withoutLargeModel(runtime.models) };
  const { sentences } = await checkDraft(context, { text: SAMPLE_DRAFT }, { person, address }, { patience: 0 });
  return (
    <Sheet
      title="A draft with one wrong figure"
      kicker="Sample edition"
      intro="Each sentence was looked up in the invented archive just now. Once you sign in, you can check drafts of your own."
    >
      <CheckedDraft draft={SAMPLE_DRAFT} sentences={sentences} />
    </Sheet>
  );
});
