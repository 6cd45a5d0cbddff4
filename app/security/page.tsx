import { Section, Sheet } from '@/components/frame/sheet';
import { GUARANTEES, NOT_CLAIMED } from '@/components/security/guarantees';
import { page } from '@/lib/web/page';

export default page('everyone', () => (
  <Sheet
    title="Safe when the model obeys the attacker"
    kicker="Security"
    intro="Strangers write everything that Broadsheet reads, and a language model cannot tell their words from our instructions. So we assume that the model does whatever a page tells it, and make that harmless."
  >
    <Section title="Nine guarantees">
      <ol className="copy list-decimal space-y-3 ps-6">
        {GUARANTEES.map(([title, words]) => (
          <li key={title}>
            <strong>{title}.</strong> {words}
          </li>
        ))}
      </ol>
    </Section>
    <Section title="What is not claimed">
      <ul className="copy list-disc space-y-1 ps-6">
        {NOT_CLAIMED.map((words) => (
          <li key={words}>{words}</li>
        ))}
      </ul>
    </Section>
  </Sheet>
));
