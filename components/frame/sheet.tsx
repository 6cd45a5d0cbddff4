import type { ReactNode } from 'react';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';

interface Props {
  title: string;
  /** Shown in place of the title, where that needs markup. */
  heading?: ReactNode;
  kicker?: ReactNode;
  intro?: ReactNode;
  width?: 'narrow' | 'column' | 'wide';
  children?: ReactNode;
}

const WIDTHS = { narrow: 'max-w-sm', column: 'max-w-[44rem]', wide: '' };

/** An inside page: its heading, its title in the browser, and a readable measure. */
export function Sheet({ title, heading, kicker, intro, width = 'column', children }: Props): ReactNode {
  return (
    <div className={`mx-auto ${WIDTHS[width]}`}>
      <title>{`${withoutMarkers(title)} · Broadsheet`}</title>
      <header className="mb-6">
        {kicker && <p className="kicker mb-2">{kicker}</p>}
        <h1 dir="auto" className="headline text-3xl sm:text-[2.5rem]">
          {heading ?? withoutMarkers(title)}{' '}
        </h1>
        {intro && <div className="mt-3 max-w-[44rem] text-muted">{intro}</div>}
      </header>
      {children}
    </div>
  );
}

export function Section({ title, id, children }: { title: string; id?: string; children: ReactNode }): ReactNode {
  return (
    <section id={id} className="mt-10 space-y-4 border-t border-ink pt-3">
      <h2 className="headline text-xl">{withoutMarkers(title)}</h2>
      {children}
    </section>
  );
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="copy border-y py-10 text-center text-balance text-muted">{children}</p>;
}
