import type { ReactNode } from 'react';

interface Props {
  label: string;
  submit: string;
  placeholder?: string;
  defaultValue?: string;
  autoFocus?: boolean;
}

/** The one-line field of a search or a question, as `q`. */
export function QueryBox({ label, submit, placeholder = label, defaultValue, autoFocus }: Props): ReactNode {
  return (
    <div className="flex gap-2">
      <input
        name="q"
        dir="auto"
        aria-label={label}
        placeholder={placeholder}
        defaultValue={defaultValue}
        autoFocus={autoFocus}
        maxLength={2000}
        required
        autoComplete="off"
        className="input"
      />
      <button className="button">{submit}</button>
    </div>
  );
}
