import type { ReactNode } from 'react';

/** A table that scrolls sideways on a phone, also by keyboard. */
export function Ledger({
  label,
  columns,
  children,
}: {
  label: string;
  columns: ReactNode[];
  children: ReactNode;
}): ReactNode {
  return (
    <div role="region" aria-label={label} tabIndex={0} className="relative overflow-x-auto">
      <table className="ledger">
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function Figures({ figures }: { figures: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="grid grid-cols-2 gap-x-6 gap-y-4 sm:grid-cols-4">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt className="meta">{name}</dt>
          <dd className="headline text-2xl">{typeof value === 'number' ? value.toLocaleString('en') : value}</dd>
        </div>
      ))}
    </dl>
  );
}
