import { Fragment, type ReactNode } from 'react';
import { RichText } from '@/components/text/rich-text';
import type { DiffPiece } from '@/lib/articles/diff-text';

export function DiffView({ pieces }: { pieces: readonly DiffPiece[] }): ReactNode {
  return pieces.map(({ kind, text }, index) => {
    const words = <RichText text={text} />;
    if (kind === 'same') return <Fragment key={index}>{words}</Fragment>;
    return kind === 'added' ? (
      <ins key={index} className="bg-mark text-ink no-underline">
        <span className="sr-only">added: </span>
        {words}
      </ins>
    ) : (
      <del key={index} className="me-0.5 text-accent">
        <span className="sr-only">removed: </span>
        {words}
      </del>
    );
  });
}
