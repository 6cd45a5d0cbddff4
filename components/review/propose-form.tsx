'use client';

import { useEffect, useState, type ReactNode } from 'react';
import { ActionForm } from '@/components/forms/action-form';
import { TextArea } from '@/components/forms/fields';
import type { Action } from '@/lib/web/action-result';
import { ClaimFields } from './claim-fields';

/** Takes its quote from whatever the reviewer selects in the article. */
export function ProposeForm({ action, revisionId }: { action: Action; revisionId: string }): ReactNode {
  const [quote, setQuote] = useState('');
  useEffect(() => {
    function follow(): void {
      const selection = getSelection();
      if (selection?.toString().trim() && selection.anchorNode?.parentElement?.closest('[data-article]'))
        setQuote(selection.toString().trim());
    }
    document.addEventListener('selectionchange', follow);
    return () => document.removeEventListener('selectionchange', follow);
  }, []);
  return (
    <details className={`border-t bg-paper py-3 ${quote ? 'sticky bottom-0' : ''}`}>
      <summary className="text-sm font-medium">
        {quote ? 'Propose a fact from the selected words' : 'Propose a fact about an AI model'}
      </summary>
      <ActionForm action={action} values={{ revisionId }} submit="Propose" className="mt-3 space-y-3">
        <TextArea
          label="Quote"
          name="quote"
          rows={2}
          value={quote}
          onChange={({ target }) => setQuote(target.value)}
          placeholder="Select it in the article above"
          required
        />
        <ClaimFields />
      </ActionForm>
    </details>
  );
}
