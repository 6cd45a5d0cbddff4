'use client';

import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type SourceVisibility, audienceOf, type SourceAccess } from '@/lib/sources/audience';
import { describeAudience } from './words';

/** Null until it has an address. */
function audienceOfForm(form: HTMLFormElement, stored?: SourceAccess): SourceVisibility | null {
  const fields = new FormData(form);
  const typed = (name: string): string => String(fields.get(name) ?? '').trim();
  const url = typed('url');
  if (!url && !stored) return null;
  const wanted = {
    url: url.includes('://') ? url : `https://${url}`,
    format: /^imaps?:/i.test(url) ? 'mailbox' : typed('format'),
    hasSecret: Boolean(stored?.hasSecret || typed('cookie') || typed('token')),
    visibility: (['public', 'members'] as const).find((choice) => choice === typed('visibility')),
  };
  return audienceOf(wanted, stored);
}

/** Says who will see the source of the form that it stands in, as that is filled in. */
export function WhoWillSee({ stored }: { stored?: SourceAccess }): ReactNode {
  const output = useRef<HTMLOutputElement>(null);
  const [audience, setAudience] = useState<SourceVisibility | null>(null);
  useEffect(() => {
    const form = output.current?.form;
    if (!form) return;
    const update = (): void => setAudience(audienceOfForm(form, stored));
    update();
    // On the window, and for `change` too, so that it also runs after React has swapped the fields of a format.
    const listening = new AbortController();
    for (const kind of ['input', 'change']) addEventListener(kind, update, { signal: listening.signal });
    return () => listening.abort();
  }, [stored]);
  return (
    <output ref={output} aria-label="Who will see it" className="block text-sm font-medium">
      {audience && describeAudience(audience)}
    </output>
  );
}
