import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { hasRole } from '@/lib/auth/roles';
import type { Person } from '@/lib/auth/viewer';
import { PATH_HEADER } from '@/lib/web/client-address';
import { LocalTime } from '../text/local-time';
import { DESK, type Destination, SECTIONS } from './navigation';

export async function Masthead({ person, closed }: { person: Person | null; closed: boolean }): Promise<ReactNode> {
  const path = (await headers()).get(PATH_HEADER)?.split('?')[0] ?? '/';
  const isOpen = ({ access }: Destination): boolean =>
    access === 'anyone' || access === 'everyone' ? !closed : hasRole(person, access);
  const isHere = (href: string): boolean => path === href || path.startsWith(`${href}/`);
  return (
    <header>
      <div className="grid grid-cols-[1fr_auto] items-end gap-4 pt-4 pb-2 sm:grid-cols-[1fr_auto_1fr] sm:pt-7 sm:pb-3">
        <p className="meta max-sm:hidden">
          <LocalTime time={new Date().toISOString()} show="fullDay" />
        </p>
        <a href="/" className="font-serif text-4xl leading-none font-bold tracking-tight sm:text-6xl">
          Broadsheet
        </a>
        <div className="relative justify-self-end text-sm">
          {person ? (
            <details>
              <summary className="py-1 hover:text-accent">Desk</summary>
              <nav
                aria-label="Desk"
                className="absolute end-0 z-20 mt-1 w-56 rounded-sm border bg-paper py-1 shadow-lg"
              >
                <p className="meta truncate border-b px-4 py-2">{person.email}</p>
                {DESK.filter(isOpen).map(({ href, label }) => (
                  <a key={href} href={href} className="block px-4 py-2 hover:bg-card">
                    {label}
                  </a>
                ))}
              </nav>
            </details>
          ) : (
            <a href="/sign-in" className="link">
              Sign in
            </a>
          )}
        </div>
      </div>
      <nav
        aria-label="Sections"
        className="flex justify-between gap-x-3 overflow-x-auto border-t-[3px] border-b border-t-ink [border-top-style:double] text-sm font-medium whitespace-nowrap sm:justify-center sm:gap-x-8"
      >
        {SECTIONS.filter(isOpen).map(({ href, label }) => (
          <a
            key={href}
            href={href}
            aria-current={isHere(href) ? 'page' : undefined}
            className="py-2.5 -outline-offset-2 hover:text-accent aria-[current]:text-accent"
          >
            {label}
          </a>
        ))}
      </nav>
    </header>
  );
}
