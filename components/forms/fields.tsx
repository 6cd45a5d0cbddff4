import type { ComponentProps, ReactNode } from 'react';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';

interface Labelled {
  label: string;
  hint?: ReactNode;
  className?: string;
}

function Label({ label, hint, className = '', children }: Labelled & { children: ReactNode }): ReactNode {
  return (
    <label className={`block min-w-0 space-y-1 text-sm font-medium ${className}`}>
      <span className="block">{label}</span>
      {children}
      {hint && <span className="meta block font-normal">{hint}</span>}
    </label>
  );
}

export function Field({ label, hint, className, ...input }: Labelled & ComponentProps<'input'>): ReactNode {
  return (
    <Label {...{ label, hint, className }}>
      <input className="input" {...input} />
    </Label>
  );
}

export function TextArea({ label, hint, className, ...area }: Labelled & ComponentProps<'textarea'>): ReactNode {
  return (
    <Label {...{ label, hint, className }}>
      <textarea className="input" dir="auto" rows={4} {...area} />
    </Label>
  );
}

export function Select({
  label,
  hint,
  className,
  choices,
  ...select
}: Labelled & ComponentProps<'select'> & { choices: Record<string, string> }): ReactNode {
  return (
    <Label {...{ label, hint, className }}>
      <select className="input" {...select}>
        {/* An object lists its numeric keys first, but "any" must lead. */}
        {Object.entries(choices)
          .sort(([a], [b]) => Number(b === '') - Number(a === ''))
          .map(([value, words]) => (
            <option key={value} value={value}>
              {withoutMarkers(words)}
            </option>
          ))}
      </select>
    </Label>
  );
}

export function Checkbox({ label, ...input }: { label: ReactNode } & ComponentProps<'input'>): ReactNode {
  return (
    <label className="flex items-start gap-2 py-1 text-sm">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0" {...input} />
      <span>{label}</span>
    </label>
  );
}

export function sourceOptions(sources: { id: string; name: string }[]): Record<string, string> {
  return { '': 'All sources', ...Object.fromEntries(sources.map(({ id, name }) => [id, name])) };
}
