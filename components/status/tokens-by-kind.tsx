import type { ReactNode } from 'react';
import { FEATURE_WORDS } from '@/components/audit/words';
import { Ledger } from '@/components/frame/ledger';
import type { tokensByFeature } from '@/lib/guard/tokens-spent';

export function TokensByKind({ costs }: { costs: Awaited<ReturnType<typeof tokensByFeature>> }): ReactNode {
  if (costs.length === 0) return null;
  return (
    <Ledger label="Tokens by kind of writing" columns={['Tokens for', 'Today', 'A day, in the last week']}>
      {costs.map(({ feature, today, aDay }) => (
        <tr key={feature}>
          <th scope="row">{FEATURE_WORDS[feature] ?? feature}</th>
          <td>{today.toLocaleString('en')}</td>
          <td>{aDay === null ? '–' : Math.round(aDay).toLocaleString('en')}</td>
        </tr>
      ))}
    </Ledger>
  );
}
