import type { ReactNode } from 'react';
import type { SignedCheckpoint } from '@/lib/archive/log/proofs';

export function ArchiveLog({ checkpoint }: { checkpoint: SignedCheckpoint | null }): ReactNode {
  if (!checkpoint)
    return (
      <p className="notice">
        The log is damaged, so there is no checkpoint. <code>broadsheet archive verify</code> says where.
      </p>
    );
  return (
    <>
      <p>
        Keep a checkpoint where this desk cannot change it. Later,{' '}
        <code>broadsheet archive verify --checkpoint FILE</code> shows whether anything that was archived before it has
        been changed. An admin&apos;s digest carries one too.
      </p>
      <p>
        <a className="button-quiet" href="/api/v1/archive/checkpoint/file">
          Download the checkpoint
        </a>
      </p>
      <p className="meta">
        The public key, with which others can check evidence from this desk, is{' '}
        <code className="break-all">{checkpoint.key}</code>
      </p>
    </>
  );
}
