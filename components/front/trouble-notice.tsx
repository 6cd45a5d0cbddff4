import type { ReactNode } from 'react';
import { plural } from '@/lib/text/strings';

export function TroubleNotice({ failing, silent }: { failing: number; silent: number }): ReactNode {
  const troubles = [
    failing > 0 && `${plural(failing, 'source is', 'sources are')} failing`,
    silent > 0 && `${plural(silent, 'source has', 'sources have')} been silent for a month`,
  ].filter(Boolean);
  if (troubles.length === 0) return null;
  return (
    <p className="notice mb-4">
      {troubles.join(', and ')}.{' '}
      <a className="link" href="/sources">
        See which
      </a>
      .
    </p>
  );
}
