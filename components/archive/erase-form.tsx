import type { ReactNode } from 'react';
import { ActionForm } from '@/components/forms/action-form';
import { Field } from '@/components/forms/fields';
import type { Action } from '@/lib/web/action-result';

interface Props {
  action: Action;
  what: 'original' | 'article' | 'source';
  id: string;
  /** What else goes with it. */
  children: ReactNode;
}

export function EraseForm({ action, what, id, children }: Props): ReactNode {
  return (
    <details className="mt-10 border-t pt-3">
      <summary className="meta py-1">Erase this {what}</summary>
      <ActionForm action={action} values={{ what, id }} submit="Erase it for good" className="mt-3 space-y-3">
        <p className="notice">
          {children} Quotes, notes and saved answers made from it go too, and it is never taken in again. This cannot be
          undone, but older backups still hold it.
        </p>
        <Field
          label="Why"
          name="reason"
          required
          maxLength={500}
          hint="Kept for ever, with your name. Do not repeat what you are erasing."
        />
      </ActionForm>
    </details>
  );
}
