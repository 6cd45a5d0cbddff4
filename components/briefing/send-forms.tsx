import type { ReactNode } from 'react';
import { ActionForm } from '@/components/forms/action-form';
import { Checkbox, Field } from '@/components/forms/fields';
import { Section } from '@/components/frame/sheet';
import type { ReceiverChoices } from '@/lib/delivery/send-briefing';
import type { Action } from '@/lib/web/action-result';

export interface Sending {
  /** The first and last day. */
  days: Record<string, string>;
  receivers: ReceiverChoices;
  share: Action;
  send: Action;
}

function Choices({
  legend,
  name,
  choices,
}: {
  legend: string;
  name: string;
  choices: ReceiverChoices['members'];
}): ReactNode {
  if (choices.length === 0) return null;
  return (
    <fieldset className="grid gap-x-4 sm:grid-cols-2">
      <legend className="text-sm font-medium">{legend}</legend>
      {choices.map(({ id, name: label }) => (
        <Checkbox key={id} name={name} value={id} label={label} />
      ))}
    </fieldset>
  );
}

export function SendForms({ days, receivers, share, send, forMembers }: Sending & { forMembers: number }): ReactNode {
  return (
    <Section id="send" title="Share or send it">
      {forMembers > 0 && (
        <p className="notice">
          {forMembers === 1 ? 'One item rests' : `${forMembers} items rest`} on a members&apos; source. The link will
          need a sign-in, but a copy or a message carries {forMembers === 1 ? 'it' : 'them'} to whoever reads it.
        </p>
      )}
      <ActionForm action={share} values={days} submit="Make a link" look="button-quiet" className="row" />
      <ActionForm action={send} values={days} submit="Send">
        <Choices legend="By mail, to members" name="memberIds[]" choices={receivers.members} />
        <Choices legend="To a channel that you already use" name="subscriptionIds[]" choices={receivers.channels} />
        <Field
          label="To a chat service's webhook"
          name="url"
          type="url"
          placeholder="https://"
          autoComplete="off"
          hint="From Slack, Discord, Teams, Google Chat or Mattermost."
        />
      </ActionForm>
    </Section>
  );
}
