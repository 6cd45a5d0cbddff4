'use client';

import { type ReactNode, useState } from 'react';
import { submitTo } from '@/components/forms/submit-to';
import type { Mark } from '@/lib/reading/marks';
import type { Action } from '@/lib/web/action-result';

interface ToggleProps {
  action: Action;
  id: string;
  name: keyof Mark;
  given: boolean;
  /** The key that presses it. */
  shortcut: string;
  words: [off: string, on: string];
}

/** Changes at once, and changes back if the server refuses. */
function Toggle({ action, id, name, given, shortcut, words }: ToggleProps): ReactNode {
  const [on, setOn] = useState(given);
  const [failed, setFailed] = useState(false);
  async function toggle(): Promise<void> {
    const form = new FormData();
    for (const [field, value] of Object.entries({ 'ids[]': id, [name]: !on, keepPage: true }))
      form.set(field, String(value));
    setOn(!on);
    const { error } = await submitTo(action, form);
    setFailed(Boolean(error));
    if (error) setOn(on);
  }
  return (
    <button
      data-key={shortcut}
      data-on={on ? name : undefined}
      onClick={toggle}
      className={`link tap ${on && name === 'saved' ? 'text-accent' : ''}`}
    >
      {words[on ? 1 : 0]}
      {failed && (
        <span role="alert" className="text-accent">
          {' '}
          (that failed; try again)
        </span>
      )}
    </button>
  );
}

export function MarkButtons({
  action,
  id,
  read = false,
  saved = false,
}: { action: Action; id: string } & Partial<Mark>): ReactNode {
  return (
    <>
      <Toggle
        key={`saved ${saved}`}
        {...{ action, id }}
        name="saved"
        given={saved}
        shortcut="s"
        words={['Save', 'Saved']}
      />
      <Toggle
        key={`read ${read}`}
        {...{ action, id }}
        name="read"
        given={read}
        shortcut="m"
        words={['Mark read', 'Mark unread']}
      />
    </>
  );
}
