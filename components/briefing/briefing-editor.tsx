'use client';

import type { ReactNode } from 'react';
import { Outcome } from '@/components/forms/action-form';
import { CopyButton } from '@/components/forms/copy-button';
import { type BriefingDraft, changesFor, withEdits } from '@/lib/briefings/briefing-draft';
import { type BriefingItem, type BriefingSection, itemsOf, tickedOnly } from '@/lib/briefings/briefing-item';
import { briefingAsHtml, briefingAsMarkdown } from '@/lib/briefings/briefing-text';
import type { Action } from '@/lib/web/action-result';
import { CheckEdits } from './check-edits';
import { ItemEditor } from './item-editor';
import { SendForms, type Sending } from './send-forms';
import { useDraft } from './use-draft';

interface Props {
  briefing: { heading: string; sections: BriefingSection[]; ranking: string[]; draft: BriefingDraft };
  site: string;
  draftKey: string;
  save: Action;
  sending: Sending;
}

export function BriefingEditor({ briefing, site, draftKey, save, sending }: Props): ReactNode {
  const { draft, change, flush, isSaved, error } = useDraft(draftKey, briefing.draft, save);
  const sections = withEdits(briefing.sections, briefing.ranking, draft);
  const ticked = itemsOf(tickedOnly(sections));
  const markdown = briefingAsMarkdown(briefing.heading, sections, site);

  function moving(items: BriefingItem[], from: number, to: number): (() => void) | undefined {
    const one = items[from];
    const other = items[to];
    if (!one || !other) return undefined;
    const order = items.with(from, other).with(to, one);
    return () => change(Object.assign({}, ...order.map((item, place) => changesFor(draft, item, { place }))));
  }

  /** The server shares the draft that it has, so it must first have all of it. */
  const onceSaved =
    (action: Action): Action =>
    async (previous, form) => {
      const unsaved = await flush();
      return unsaved ? { error: unsaved } : action(previous, form);
    };

  return (
    <>
      <div className="row sticky top-0 z-10 border-y bg-paper py-2">
        <CopyButton text={markdown} html={briefingAsHtml(briefing.heading, sections, site)} label="Copy as rich text" />
        <CopyButton text={markdown} label="Copy as Markdown" />
        <a className="button-quiet" href="#send">
          Share or send
        </a>
        <span role="status" className="meta">
          {ticked.length} ticked · {isSaved ? 'Saved' : 'Saving …'}
        </span>
        <Outcome error={error} />
      </div>
      {sections.map(({ title, items }) => (
        <section key={title} className={title ? 'mt-6' : 'mt-2'}>
          {title && <h2 className="kicker">{title}</h2>}
          <ul className="divide-y">
            {items.map((item, place) => (
              <ItemEditor
                key={item.id}
                item={item}
                edit={(edit) => change(changesFor(draft, item, edit))}
                moveUp={moving(items, place, place - 1)}
                moveDown={moving(items, place, place + 1)}
              />
            ))}
          </ul>
        </section>
      ))}
      <CheckEdits items={ticked} />
      <SendForms
        {...sending}
        share={onceSaved(sending.share)}
        send={onceSaved(sending.send)}
        forMembers={ticked.filter(({ title, isForMembers }) => title && isForMembers).length}
      />
      <details className="mt-6 border-t pt-3">
        <summary className="meta py-1">See the Markdown</summary>
        <pre className="mt-2 bg-card p-4 text-sm wrap-anywhere whitespace-pre-wrap select-all">{markdown}</pre>
      </details>
    </>
  );
}
