import type { ReactNode } from 'react';

/** `action` is a route that gives evidence. */
export function EvidenceForm({ action }: { action: string }): ReactNode {
  return (
    <form action={action} className="space-y-2">
      <button className="button-quiet">Download the evidence</button>
      <details className="meta">
        <summary>For someone who kept a checkpoint</summary>
        <label className="row mt-2">
          Its size, which is its second line
          <input name="size" type="number" min={1} className="input w-32" />
        </label>
      </details>
    </form>
  );
}
