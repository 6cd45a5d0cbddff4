import type { ReactNode } from 'react';
import { ActionForm } from '@/components/forms/action-form';
import { Field, Select } from '@/components/forms/fields';
import { Section } from '@/components/frame/sheet';
import { LocalTime } from '@/components/text/local-time';
import type { Role } from '@/lib/auth/roles';
import type { OneTimeLink } from '@/lib/db/generated/client';
import type { Action } from '@/lib/web/action-result';

interface Props {
  invitations: OneTimeLink[];
  /** Null without single sign-on. */
  domains: { domain: string; role: Role }[] | null;
  revoke: Action;
  setDomain: Action;
}

export function WhoMayJoin({ invitations, domains, revoke, setDomain }: Props): ReactNode {
  return (
    <Section title="Who may join">
      {invitations.length === 0 && <p className="meta">No invitation is open.</p>}
      {invitations.map(({ email, role, expiresAt }) => (
        <ActionForm
          key={email}
          action={revoke}
          values={{ email: email ?? '' }}
          submit="Revoke"
          look="button-quiet"
          className="row justify-between"
        >
          <span className="break-all">
            {email}{' '}
            <span className="meta">
              invited as {role}, until <LocalTime time={expiresAt} show="day" />
            </span>
          </span>
        </ActionForm>
      ))}
      {domains?.map(({ domain, role }) => (
        <ActionForm
          key={domain}
          action={setDomain}
          values={{ domain }}
          submit="Remove"
          look="button-quiet"
          className="row justify-between"
        >
          <span>
            Anyone verified at {domain} <span className="meta">as {role}</span>
          </span>
        </ActionForm>
      ))}
      {domains && (
        <ActionForm action={setDomain} submit="Let them in" look="button-quiet" reset className="row items-end">
          <Field
            label="By single sign-on, anyone verified at"
            name="domain"
            placeholder="example.org"
            required
            className="grow"
          />
          <Select label="As" name="role" choices={{ reader: 'Reader', reviewer: 'Reviewer' }} />
        </ActionForm>
      )}
    </Section>
  );
}
