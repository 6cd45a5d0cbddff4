import type { ReactNode } from 'react';

export function ModelNote({ note }: { note: string | null }): ReactNode {
  if (!note) return null;
  return (
    <p className="border-s-2 border-accent ps-3 text-sm">
      <span className="kicker block">Why it matters · written by a model</span>
      <span dir="auto" className="block">
        {note}
      </span>
    </p>
  );
}
