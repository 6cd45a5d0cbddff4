'use client';

import { useState, type ReactNode } from 'react';

/** With `html`, it copies rich text that falls back to `text`. */
export function CopyButton({ text, html, label }: { text: string; html?: string; label: string }): ReactNode {
  const [said, setSaid] = useState<string | null>(null);
  async function copy(): Promise<void> {
    const blob = (content: string, type: string): Blob => new Blob([content], { type });
    try {
      if (html)
        await navigator.clipboard.write([
          new ClipboardItem({ 'text/html': blob(html, 'text/html'), 'text/plain': blob(text, 'text/plain') }),
        ]);
      else await navigator.clipboard.writeText(text);
      setSaid('Copied');
    } catch {
      setSaid('Copying needs HTTPS');
    }
    setTimeout(() => setSaid(null), 2000);
  }
  return (
    <button type="button" className="button-quiet" aria-live="polite" onClick={copy}>
      {said ?? label}
    </button>
  );
}
