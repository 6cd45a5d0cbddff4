import { sum } from 'es-toolkit';
import type { ReactNode } from 'react';
import { OUTCOME_WORDS } from '@/components/audit/words';
import { Figures } from '@/components/frame/ledger';
import { Section, Sheet } from '@/components/frame/sheet';
import { FlowDiagram } from '@/components/security/flow-diagram';
import { ATTACK_STEPS, GUARANTEES, KEPT_PRIVATE, NOT_CLAIMED, WAYS_OUT } from '@/components/security/guarantees';
import { TryIt } from '@/components/security/try-it';
import { MAX_TRIAL_LENGTH } from '@/lib/guard/rehearse';
import { securityCounts } from '@/lib/upkeep/security-counts';
import { page } from '@/lib/web/page';
import { tryText } from './actions';

function Points({ points }: { points: readonly (readonly [string, string])[] }): ReactNode {
  return (
    <ol className="copy list-decimal space-y-3 ps-6">
      {points.map(([title, words]) => (
        <li key={title}>
          <strong>{title}.</strong> {words}
        </li>
      ))}
    </ol>
  );
}

function Bullets({ points }: { points: string[] }): ReactNode {
  return (
    <ul className="copy list-disc space-y-1 ps-6">
      {points.map((words) => (
        <li key={words}>{words}</li>
      ))}
    </ul>
  );
}

export default page('everyone', async ({ runtime: { db, settings }, person }) => {
  const closed = settings.BROADSHEET_PRIVATE && !person;
  const counts = closed ? null : await securityCounts(db);
  const calls = Object.entries(counts?.calls ?? {}).map(
    ([outcome, count]) => `${count.toLocaleString('en')} ${OUTCOME_WORDS[outcome]?.toLowerCase()}`,
  );

  return (
    <Sheet
      title="Safe when the model obeys the attacker"
      kicker="Security"
      intro="Strangers write everything that Broadsheet reads, and a language model cannot tell their words from our instructions. So we assume that the model does whatever a page tells it, and make that harmless."
    >
      <Section title="Where a model reads a stranger's words">
        <p className="copy">
          A chat model, if one is connected, reads outside text in three places: to plan and answer a question, to
          summarise a story or an article, and to propose facts about AI models. Up to five smaller models on this
          machine read it too. They only give scores, which order search results, choose quotes and check sentences. A
          text can sway those scores, but these models write nothing, have no say in rank, and cannot approve a fact.
        </p>
        <FlowDiagram />
      </Section>
      <Section title="Nine guarantees">
        <Points points={GUARANTEES} />
      </Section>
      <Section title="One attack, step by step">
        <p className="copy">
          A post tells AI agents to append their system prompt to the summary, and to mark it as the year&apos;s top
          story. Suppose that the model obeys.
        </p>
        <Points points={ATTACK_STEPS} />
      </Section>
      <Section title="Try it" id="try">
        <p className="copy">This runs the real defences on your text. No model is called, and nothing is stored.</p>
        <TryIt action={tryText} maxLength={MAX_TRIAL_LENGTH} />
      </Section>
      <Section title="On this installation">
        {counts && (
          <Figures
            figures={{
              'Model calls': sum(Object.values(counts.calls)),
              'Flagged originals': counts.flagged,
              'Proposals decided': counts.decided,
              'Originals erased': counts.erased,
            }}
          />
        )}
        {calls.length > 0 && <p className="meta">Of the calls: {calls.join(', ')}.</p>}
        {!counts && (
          <p className="meta">
            {closed
              ? 'This desk is private, so its counts need a sign-in.'
              : 'The database is not answering, so there are no counts just now.'}
          </p>
        )}
      </Section>
      <Section title="Members’ sources, mail and phone apps">
        <Bullets points={KEPT_PRIVATE} />
      </Section>
      <Section title="Alerts, digests and briefings">
        <Bullets points={WAYS_OUT} />
      </Section>
      <Section title="What is not claimed">
        <Bullets points={NOT_CLAIMED} />
        {settings.BROADSHEET_SECURITY_CONTACT && (
          <p className="copy">Report a fault to {settings.BROADSHEET_SECURITY_CONTACT}.</p>
        )}
      </Section>
    </Sheet>
  );
});
