import '@fontsource-variable/inter';
import '@fontsource-variable/newsreader/opsz.css';
import './globals.css';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Footer } from '@/components/frame/footer';
import { Masthead } from '@/components/frame/masthead';
import { getRuntime } from '@/lib/runtime/runtime';
import { signedInPerson } from '@/lib/web/session';

// Every page depends on who asks, and carries a nonce of its own.
export const dynamic = 'force-dynamic';

export const metadata: Metadata = {
  title: { default: 'Broadsheet', template: '%s · Broadsheet' },
  description: 'A news desk for people who must keep up with AI.',
  icons: { icon: '/icon.svg', apple: '/icon-192.png' },
  manifest: '/manifest.webmanifest',
};

export default async function Layout({ children }: { children: ReactNode }): Promise<ReactNode> {
  // The security page is served even while the database is down.
  const person = await signedInPerson().catch(() => null);
  const closed = getRuntime().settings.BROADSHEET_PRIVATE && !person;
  return (
    <html lang="en">
      <body className="mx-auto flex min-h-dvh max-w-6xl flex-col px-4 sm:px-8">
        <a href="#main" className="sr-only focus:not-sr-only">
          Skip to the content
        </a>
        <Masthead person={person} closed={closed} />
        <main id="main" className="grow py-6 sm:py-8">
          {children}
        </main>
        <Footer closed={closed} />
      </body>
    </html>
  );
}
