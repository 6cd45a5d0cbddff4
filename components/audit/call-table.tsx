import type { ReactNode } from 'react';
import { Ledger } from '@/components/frame/ledger';
import { LocalTime } from '@/components/text/local-time';
import type { AuditRow } from '@/lib/guard/audit-log';
import { FEATURE_WORDS, OUTCOME_WORDS, secondsOf } from './words';

export function CallTable({ calls }: { calls: AuditRow[] }): ReactNode {
  return (
    <Ledger
      label="Calls"
      columns={['When', 'For', 'Model', 'Outcome', 'Took', 'Tokens in, out', 'Prompt hash', 'Articles read']}
    >
      {calls.map(
        ({
          id,
          createdAt,
          feature,
          model,
          outcome,
          reason,
          latencyMs,
          inputTokens,
          outputTokens,
          promptHash,
          articleIds,
        }) => (
          <tr key={id} className="whitespace-nowrap">
            <td>
              <LocalTime time={createdAt} />
            </td>
            <td>{FEATURE_WORDS[feature] ?? feature}</td>
            <td>{model}</td>
            <td className={outcome === 'ok' ? '' : 'text-accent'}>
              {OUTCOME_WORDS[outcome]}
              {reason && `: ${reason.replaceAll('_', ' ')}`}
            </td>
            <td>{secondsOf(latencyMs)}</td>
            <td>{inputTokens === null ? '–' : `${inputTokens}, ${outputTokens}`}</td>
            <td>
              <code title={promptHash}>{promptHash.slice(0, 10)}</code>
            </td>
            <td>
              {articleIds.map((articleId, index) => (
                <a
                  key={articleId}
                  className="link inline-block min-w-6"
                  aria-label={`Article ${index + 1}`}
                  href={`/articles/${articleId}`}
                >
                  {index + 1}
                </a>
              ))}
            </td>
          </tr>
        ),
      )}
    </Ledger>
  );
}
