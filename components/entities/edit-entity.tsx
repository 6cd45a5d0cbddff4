import type { ReactNode } from 'react';
import { ActionForm } from '@/components/forms/action-form';
import { Checkbox, Field, Select } from '@/components/forms/fields';
import { Section } from '@/components/frame/sheet';
import type { EntityView } from '@/lib/entities/entities';
import type { Action } from '@/lib/web/action-result';

export function EditEntity({
  entity: { id, kind, name },
  others,
  rename,
  split,
}: {
  entity: EntityView;
  others: string[];
  rename: Action;
  split: Action;
}): ReactNode {
  return (
    <Section title="Rename, merge or split">
      <ActionForm action={rename} values={{ id }} submit="Save" className="space-y-2">
        <Field
          label="Name"
          name="name"
          defaultValue={name}
          required
          hint={`Articles that use the old name still lead here.${kind === 'model' ? ' To change its maker, approve another Developer.' : ''}`}
        />
        <Checkbox name="mayMerge" label="If another has that name, merge this one into it." />
        {kind === 'model' && (
          <Checkbox
            name="despiteConflicts"
            label="Also where their approved values differ. The newer value then stands."
          />
        )}
      </ActionForm>
      {others.length > 0 && (
        <ActionForm action={split} values={{ id }} submit="Split it off" look="button-quiet" className="row items-end">
          <Select
            label="A name that belongs to another"
            name="alias"
            choices={Object.fromEntries(others.map((alias) => [alias, alias]))}
            className="grow"
          />
        </ActionForm>
      )}
    </Section>
  );
}
