import type { ReactNode } from 'react';
import { ActionForm } from '@/components/forms/action-form';
import { Checkbox, Select } from '@/components/forms/fields';
import { Section } from '@/components/frame/sheet';
import { CATEGORIES } from '@/lib/entities/categories';
import type { EntityView } from '@/lib/entities/entities';
import type { Action } from '@/lib/web/action-result';

export function CategoryField({ category }: { category?: string | null }): ReactNode {
  return (
    <Select label="Kind" name="category" choices={{ '': 'Not said', ...CATEGORIES }} defaultValue={category ?? ''} />
  );
}

interface Props {
  entity: EntityView;
  categorise: Action;
  hide: Action;
}

export function ReviewName({ entity: { id, kind, category }, categorise, hide }: Props): ReactNode {
  return (
    <Section title="What it is">
      {kind === 'name' && (
        <ActionForm action={categorise} values={{ id }} submit="Set its kind" className="row items-end">
          <CategoryField category={category} />
        </ActionForm>
      )}
      <ActionForm action={hide} values={{ id }} submit="Hide it" look="button-quiet" className="space-y-2">
        <Checkbox required label="It should have no page. Its follows stop, and it is not learned again." />
      </ActionForm>
    </Section>
  );
}
