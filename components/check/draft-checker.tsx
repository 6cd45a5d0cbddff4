'use client';

import { type FormEvent, type ReactNode, useActionState } from 'react';
import { MAX_DRAFT_LENGTH } from '@/lib/drafts/draft';
import type { Action } from '@/lib/web/action-result';
import { Outcome } from '../forms/action-form';
import { TextArea } from '../forms/fields';
import { CheckedDraft } from './checked-draft';
import { useKeptCheck } from './kept-check';
import type { CheckProgress } from './progress';
import { useCheck } from './use-check';

export function DraftChecker({
  withoutScripts,
  example,
}: {
  withoutScripts: Action<CheckProgress>;
  example?: string;
}): ReactNode {
  const [submitted, submit] = useActionState(withoutScripts, {});
  const { progress, start, stop } = useCheck();
  const kept = useKeptCheck();
  const shown = progress ?? submitted.data ?? kept;

  function onSubmit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    void start(String(new FormData(event.currentTarget).get('text')));
  }

  return (
    <>
      <form action={submit} onSubmit={onSubmit} className="space-y-4">
        <TextArea
          key={kept ? 'kept' : 'new'}
          label="Your draft"
          name="text"
          rows={8}
          required
          defaultValue={submitted.data?.draft ?? kept?.draft ?? example}
          hint={`Up to ${MAX_DRAFT_LENGTH.toLocaleString('en')} characters.`}
        />
        <div className="row">
          <button className="button" disabled={shown?.running}>
            Check
          </button>
          {shown?.running && (
            <>
              <button type="button" className="button-quiet" onClick={stop}>
                Stop
              </button>
              <progress
                aria-label="Sentences checked"
                value={shown.total && shown.sentences.length}
                max={shown.total}
              />
            </>
          )}
        </div>
        <Outcome error={progress ? progress.error : submitted.error} />
      </form>
      {shown && shown.sentences.length > 0 && <CheckedDraft {...shown} />}
    </>
  );
}
