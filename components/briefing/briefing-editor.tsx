'use client';

import { type ReactNode, useSyncExternalStore } from 'react';
import { CopyButton } from '@/components/forms/copy-button';
import { OutsideLink } from '@/components/text/outside-link';
import { type BriefingDraft, editOf, withEdit } from '@/lib/reading/briefing-draft';
import { briefingAsHtml, briefingAsMarkdown, type BriefingSection } from '@/lib/reading/briefing-text';

function onStorage(changed: () => void): () => void {
  window.addEventListener('storage', changed);
  return () => window.removeEventListener('storage', changed);
}

/** Kept in this browser, so that a reload or another date range loses no comment. */
function useDraft(key: string): [BriefingDraft, (draft: BriefingDraft) => void] {
  const stored = useSyncExternalStore(
    onStorage,
    () => localStorage.getItem(key),
    () => null,
  );
  function save(draft: BriefingDraft): void {
    localStorage.setItem(key, JSON.stringify(draft));
    window.dispatchEvent(new Event('storage'));
  }
  return [JSON.parse(stored ?? '{}'), save];
}

export function BriefingEditor({
  heading,
  sections: offered,
  draftKey,
}: {
  heading: string;
  sections: BriefingSection[];
  draftKey: string;
}): ReactNode {
  const [draft, save] = useDraft(draftKey);
  const sections = offered.map(({ title, items }) => ({
    title,
    items: items.map((item) => ({ ...item, ...editOf(draft, item) })),
  }));
  const markdown = briefingAsMarkdown(heading, sections);

  return (
    <>
      <div className="row sticky top-0 z-10 border-y bg-paper py-2">
        <CopyButton text={markdown} html={briefingAsHtml(heading, sections)} label="Copy as rich text" />
        <CopyButton text={markdown} label="Copy as Markdown" />
        <span role="status" className="meta">
          {sections.flatMap(({ items }) => items).filter(({ ticked }) => ticked).length} ticked
        </span>
      </div>
      {sections.map(({ title, items }) => (
        <section key={title} className="mt-6">
          <h2 className="kicker">{title}</h2>
          <ul className="divide-y">
            {items.map((item) => {
              const { id, title: headline, summary, links, ticked, comment = '' } = item;
              return (
                <li key={id} className="py-3">
                  <label className="flex items-start gap-3">
                    <input
                      type="checkbox"
                      checked={ticked}
                      onChange={() => save(withEdit(draft, item, { ticked: !ticked }))}
                      className="mt-1 size-4 shrink-0"
                    />
                    <span dir="auto" className={`headline min-w-0 text-xl ${ticked ? '' : 'text-muted'}`}>
                      {headline}
                    </span>
                  </label>
                  <div className="mt-1 space-y-2 ps-7">
                    {ticked && summary && (
                      <p dir="auto" className="font-serif text-[1.0625rem] leading-snug text-muted">
                        {summary}
                      </p>
                    )}
                    <p className="meta row">
                      {links.map(({ words, url }, index) => (
                        <OutsideLink key={index} url={url}>
                          {words}
                        </OutsideLink>
                      ))}
                    </p>
                    {ticked && (
                      <textarea
                        aria-label={`Your comment on ${headline}`}
                        placeholder="Your comment"
                        dir="auto"
                        rows={1}
                        value={comment}
                        onChange={({ target }) => save(withEdit(draft, item, { comment: target.value }))}
                        className="input field-sizing-content"
                      />
                    )}
                  </div>
                </li>
              );
            })}
          </ul>
        </section>
      ))}
      <details className="mt-6 border-t pt-3">
        <summary className="meta py-1">See the Markdown</summary>
        <pre className="mt-2 bg-card p-4 text-sm wrap-anywhere whitespace-pre-wrap select-all">{markdown}</pre>
      </details>
    </>
  );
}
