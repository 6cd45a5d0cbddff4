import type { ReactNode } from 'react';

export function SparkBars({ values, label }: { values: number[]; label: string }): ReactNode {
  const most = Math.max(1, ...values);
  return (
    <svg
      role="img"
      aria-label={`${label}: ${values.join(', ')}`}
      viewBox={`0 0 ${values.length * 6} 18`}
      className="inline-block h-[18px] w-12 fill-muted align-text-bottom"
    >
      {values.map((value, index) => (
        <rect key={index} x={index * 6} y={17 - (value / most) * 17} width="4" height={1 + (value / most) * 17} />
      ))}
    </svg>
  );
}
