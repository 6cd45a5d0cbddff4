import type { ReactNode } from 'react';
import { Empty } from '@/components/frame/sheet';
import type { Role } from '@/lib/auth/roles';
import type { Illustrated } from '@/lib/capabilities/illustration';
import { ModelTable } from './model-table';

export function EmptyTable({ illustration, role }: { illustration: Illustrated[]; role?: Role }): ReactNode {
  if (illustration.length > 0)
    return (
      <>
        <p className="notice mb-4">
          <strong>An illustration, with the sample edition&apos;s invented models.</strong> Nobody has approved these
          values, so they are not in the API, exports, feeds or answers.
        </p>
        <ModelTable models={illustration} />
        <p className="meta mt-3">Prices are US dollars per million tokens.</p>
      </>
    );
  return (
    <Empty>
      No fact has been approved yet.{' '}
      {role === 'admin' && (
        <>
          To fill it in minutes,{' '}
          <a className="link" href="/setup">
            follow a catalogue
          </a>
          .{' '}
        </>
      )}
      {role && role !== 'reader' ? (
        <a className="link" href="/review/bulk">
          Approve what has been proposed
        </a>
      ) : (
        'Facts appear here once a reviewer approves them'
      )}
      .
    </Empty>
  );
}
