import type { ReactNode } from 'react';

export function SampleNotice({ isAdmin }: { isAdmin: boolean }): ReactNode {
  return (
    <p className="notice mb-6">
      <strong>This is a sample edition: every lab, publisher and figure in it is invented.</strong>{' '}
      {isAdmin ? (
        <>
          <a className="link" href="/setup">
            Choose your sources
          </a>{' '}
          to replace it with real news.
        </>
      ) : (
        'For real news, open the one-time set-up link that Broadsheet printed when it started.'
      )}
    </p>
  );
}
