'use client';

import { useState, type ReactNode } from 'react';
import type { QuarantinedLink } from '@/lib/articles/quarantined-links';
import { describeFailedRequest, request } from '../forms/request';
import { OutsideLink } from '../text/outside-link';

/** The address is not in the page until a signed-in person asks for it. */
export function LinkChip({
  domain,
  words,
  linksHref,
}: {
  domain: string;
  words: string | null;
  linksHref: string;
}): ReactNode {
  const [urls, setUrls] = useState<string[] | null>(null);
  const [failure, setFailure] = useState<string>();
  async function reveal(): Promise<void> {
    const { items = [] }: { items?: QuarantinedLink[] } = await (await request(linksHref)).json();
    const onDomain = items.filter((link) => link.domain === domain);
    const exact = onDomain.filter((link) => link.words === words);
    setUrls([...new Set((exact.length > 0 ? exact : onDomain).map(({ url }) => url))]);
  }
  if (!urls)
    return (
      <>
        <button
          type="button"
          onClick={() => reveal().catch((error: unknown) => setFailure(describeFailedRequest(error)))}
          aria-label={`Show the link to ${domain}`}
          className="chip align-[0.1em] hover:border-accent hover:text-accent"
        >
          {domain}
        </button>
        {failure && (
          <span role="alert" className="ms-1 font-sans text-sm text-accent">
            {failure}
          </span>
        )}
      </>
    );
  if (urls.length === 0) return <span className="chip">{domain}: see the original</span>;
  return urls.map((url) => (
    <OutsideLink key={url} url={url} className="link me-1 font-sans text-sm break-all">
      {url}
    </OutsideLink>
  ));
}
