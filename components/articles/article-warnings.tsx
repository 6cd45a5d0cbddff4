import type { ReactNode } from 'react';
import { INJECTION_FLAG_LABELS } from '@/lib/trust/scan-for-injection';
import { SIGNAL_LABELS } from '@/lib/trust/signals';

export const WARNING_LABELS: Record<string, string> = { ...INJECTION_FLAG_LABELS, ...SIGNAL_LABELS };

/** Injection flags and signals, in plain words. */
export function Warnings({ codes }: { codes: readonly string[] }): ReactNode {
  if (codes.length === 0) return null;
  return (
    <div className="notice">
      <p className="font-semibold">Read this with care</p>
      <ul className="list-disc ps-5">
        {codes.map((code) => (
          <li key={code}>{WARNING_LABELS[code] ?? code}</li>
        ))}
      </ul>
    </div>
  );
}
