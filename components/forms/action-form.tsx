'use client';

import { type FormEvent, type ReactNode, startTransition, useActionState, useEffect, useRef } from 'react';
import type { Action, ActionResult } from '@/lib/web/action-result';
import { CopyButton } from './copy-button';
import { submitTo } from './submit-to';

interface Props {
  action: Action;
  /** The words on the button. Leave it out if the children have buttons of their own. */
  submit?: string;
  /** Hidden fields. */
  values?: Record<string, string>;
  look?: 'button' | 'button-quiet' | 'link';
  /** Empty the fields after a success. */
  reset?: boolean;
  className?: string;
  children?: ReactNode;
}

export function Outcome({ error, message, secret }: Omit<ActionResult, 'data'>): ReactNode {
  return (
    <>
      {error && (
        <p role="alert" className="notice basis-full">
          {error}
        </p>
      )}
      {message && (
        <p role="status" className="meta">
          {message}
        </p>
      )}
      {secret && (
        <p className="row basis-full">
          <code className="px-2 py-1.5 break-all select-all">{secret}</code>
          <CopyButton text={secret} label="Copy" />
        </p>
      )}
    </>
  );
}

/** Like `useActionState`, but React does not empty the fields afterwards, so that an error loses nothing that was typed. */
export function useSubmission<Data>(action: Action<Data>) {
  // The first serves a browser without scripts. The second also outlives a lost connection.
  const [posted, post] = useActionState<ActionResult<Data>, FormData>(action, {});
  const [sent, dispatch, pending] = useActionState<ActionResult<Data> | null, FormData>(
    (_, data) => submitTo(action, data),
    null,
  );
  function onSubmit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const data = new FormData(event.currentTarget, (event.nativeEvent as SubmitEvent).submitter);
    startTransition(() => dispatch(data));
  }
  return { result: sent ?? posted, pending, formProps: { action: post, onSubmit, 'aria-busy': pending } };
}

/** A form that runs a server action and shows what came of it. It also works without scripts. */
export function ActionForm({
  action,
  submit,
  values = {},
  look = 'button',
  reset,
  className = 'space-y-4',
  children,
}: Props): ReactNode {
  const { result, pending, formProps } = useSubmission(action);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (reset && (result.message || result.secret)) form.current?.reset();
  }, [reset, result]);
  return (
    <form ref={form} {...formProps} className={className}>
      {Object.entries(values).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      {children}
      {submit && (
        <button className={look} disabled={pending}>
          {pending ? `${submit} …` : submit}
        </button>
      )}
      <Outcome {...result} />
    </form>
  );
}
