import type { ReactNode } from 'react';
import { Field, Select, sourceOptions } from '../forms/fields';

interface Props {
  sources: { id: string; name: string }[];
  query: Partial<Record<string, string>>;
  children?: ReactNode;
}

export function ScopeFields({ sources, query: { from, to, source, order }, children }: Props): ReactNode {
  return (
    <details open={Boolean(from || to || source || order === 'date')} className="mt-2">
      <summary className="meta py-1">Dates and sources</summary>
      <div className="mt-2 grid grid-cols-2 gap-3 sm:auto-cols-fr sm:grid-flow-col sm:grid-cols-none">
        <Field label="From" name="from" type="date" defaultValue={from} />
        <Field label="To" name="to" type="date" defaultValue={to} />
        <Select label="Source" name="source" choices={sourceOptions(sources)} defaultValue={source} />
        {children}
      </div>
    </details>
  );
}
