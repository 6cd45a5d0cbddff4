import type { ReactNode } from 'react';
import { DocumentView } from '@/components/writing/document-view';
import type { EntityRef } from '@/lib/entities/entities';
import type { Statement } from '@/lib/writing/document';

interface Props {
  note: string | null;
  /** The same words with their citations. A note of an earlier release has none. */
  statements: Statement[];
  names: EntityRef[];
}

export function ModelNote({ note, statements, names }: Props): ReactNode {
  if (!note) return null;
  return (
    <div className="border-s-2 border-accent ps-4">
      <h2 className="kicker">Summary · written by a model, each sentence checked</h2>
      <div className="copy relative sm:text-xl">
        {statements.length > 0 ? <DocumentView statements={statements} names={names} /> : <p dir="auto">{note}</p>}
      </div>
    </div>
  );
}
