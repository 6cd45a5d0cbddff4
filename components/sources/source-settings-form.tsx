import type { ReactNode } from 'react';
import type { Source } from '@/lib/db/generated/client';
import { MAX_WEIGHT } from '@/lib/sources/source-schema';
import { isExternalTier, TRUST_TIERS } from '@/lib/trust/tiers';
import type { Action } from '@/lib/web/action-result';
import { ActionForm } from '../forms/action-form';
import { Checkbox, Field, Select, TextArea } from '../forms/fields';
import { SecretField } from './secret-field';
import { WhoWillSee } from './who-will-see';
import { FORMATS, KINDS, VISIBILITIES } from './words';

const TIERS = Object.fromEntries(
  TRUST_TIERS.map((tier) => [tier, `${tier} (${isExternalTier(tier) ? 'links held back' : 'trusted'})`]),
);

export function SourceSettingsForm({
  source,
  publisher,
  action,
}: {
  source: Source;
  publisher: string;
  action: Action;
}): ReactNode {
  const { url, format, visibility } = source;
  const roster = Object.entries(source.roster as Record<string, string>).map(([login, tier]) => `${login}: ${tier}`);
  return (
    <ActionForm action={action} values={{ id: source.id }} submit="Save">
      <div className="grid gap-4 sm:grid-cols-2">
        {source.url && source.format !== 'sample' && (
          <>
            <Field label="Address" name="url" defaultValue={source.url} required />
            <Select label="Format" name="format" choices={FORMATS} defaultValue={source.format} />
          </>
        )}
        <Field label="Name" name="title" defaultValue={source.title ?? ''} />
        <Field
          label="Publisher"
          name="publisher"
          defaultValue={publisher}
          hint="Sources with one publisher count once in coverage."
        />
        <Field label="Topic" name="topic" defaultValue={source.topic ?? ''} />
        <Field
          label="Weight"
          name="weight"
          type="number"
          min={0}
          max={MAX_WEIGHT}
          step="any"
          defaultValue={source.weight}
          hint="2 doubles its stories' score, and 0.5 halves it."
        />
        <Select
          key={visibility}
          label="Who may see it"
          name="visibility"
          choices={VISIBILITIES}
          defaultValue={source.visibility}
          hint="Visitors see no trace of a members' source."
        />
        <Select
          label="Kind"
          name="kind"
          choices={KINDS}
          defaultValue={source.kind}
          hint="In a community, each author is judged apart."
        />
        <Select
          label="Tier, for a publication"
          name="tier"
          choices={TIERS}
          defaultValue={source.tier}
          hint="Trusted text keeps its links and names."
        />
        <TextArea
          label="Roster, for a community"
          name="roster"
          defaultValue={roster.join('\n')}
          placeholder="login: owner"
          hint="A login and its tier on each line."
        />
        <TextArea
          label="Collaborators, for a community"
          name="collaborators"
          defaultValue={source.collaborators.join('\n')}
          hint="Logins that are repo-trusted."
        />
        <SecretField format={source.format} isStored={source.secret !== null} />
        {['hackernews', 'huggingface'].includes(source.format) && (
          <Field
            label="Least votes"
            name="leastVotes"
            type="number"
            min={0}
            defaultValue={source.leastVotes}
            hint="For a place in the front page's rail."
          />
        )}
        {['listing', 'page'].includes(source.format) && (
          <Field
            label="Only this part of the page"
            name="selector"
            defaultValue={source.selector ?? ''}
            hint="A CSS selector."
          />
        )}
      </div>
      <Checkbox
        name="fullText"
        defaultChecked={source.fullText}
        label="Fetch the page when an entry is only a summary"
      />
      <Checkbox
        name="aiOnly"
        defaultChecked={source.aiOnly}
        label="It covers more than AI: rank only its items on AI. The rest can still be searched."
      />
      <WhoWillSee stored={{ url, format, visibility, hasSecret: source.secret !== null }} />
    </ActionForm>
  );
}
