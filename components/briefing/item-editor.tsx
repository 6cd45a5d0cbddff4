import { type ReactNode, useState } from 'react';
import { type ItemEdit, LONGEST_EDIT } from '@/lib/briefings/briefing-draft';
import type { BriefingItem } from '@/lib/briefings/briefing-item';
import { ItemCredits } from './item-credits';

interface Props {
  item: BriefingItem;
  edit(edit: ItemEdit): void;
  /** Missing for the first item of a section, and for the last. */
  moveUp?: () => void;
  moveDown?: () => void;
}

function Tool({ label, of, onClick }: { label: string; of: string; onClick?: () => void }): ReactNode {
  return (
    onClick && (
      <button type="button" className="link tap" aria-label={`${label}: ${of}`} onClick={onClick}>
        {label}
      </button>
    )
  );
}

export function ItemEditor({ item, edit, moveUp, moveDown }: Props): ReactNode {
  const { summary, ticked, wordedBy, comment = '' } = item;
  const title = item.title || 'Opening';
  const [isRewording, setRewording] = useState(false);
  const [isCommenting, setCommenting] = useState(false);
  const typing = { dir: 'auto', rows: 1, maxLength: LONGEST_EDIT, className: 'input field-sizing-content' };
  return (
    <li className="py-3">
      <label className="flex items-start gap-3">
        <input
          type="checkbox"
          checked={ticked}
          onChange={() => edit({ ticked: !ticked })}
          className="mt-1 size-4 shrink-0"
        />
        <span dir="auto" className={`headline min-w-0 text-xl ${ticked ? '' : 'text-muted'}`}>
          {title}
        </span>
      </label>
      <div className="mt-1 space-y-2 ps-7">
        {ticked && isRewording && (
          <textarea
            {...typing}
            autoFocus
            aria-label={`The paragraph on ${title}`}
            value={summary}
            onChange={({ target }) => edit({ summary: target.value })}
            onBlur={() => setRewording(false)}
          />
        )}
        {ticked && !isRewording && (
          <p dir="auto" className="font-serif text-[1.0625rem] leading-snug">
            {summary}
          </p>
        )}
        <ItemCredits item={item}>
          {ticked && (
            <span className="ms-auto flex flex-wrap gap-x-3">
              <Tool label="Edit" of={title} onClick={() => setRewording(true)} />
              <Tool
                label="Undo edit"
                of={title}
                onClick={wordedBy === 'author' ? () => edit({ summary: undefined }) : undefined}
              />
              <Tool
                label="Comment"
                of={title}
                onClick={comment || isCommenting ? undefined : () => setCommenting(true)}
              />
              <Tool label="Up" of={title} onClick={moveUp} />
              <Tool label="Down" of={title} onClick={moveDown} />
            </span>
          )}
        </ItemCredits>
        {ticked && (comment || isCommenting) && (
          <textarea
            {...typing}
            autoFocus={isCommenting}
            aria-label={`Your comment on ${title}`}
            placeholder="Your comment"
            value={comment}
            onFocus={() => setCommenting(true)}
            onChange={({ target }) => edit({ comment: target.value })}
          />
        )}
      </div>
    </li>
  );
}
