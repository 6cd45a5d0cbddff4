'use client';

import { Fragment, type ReactNode, useEffect, useRef } from 'react';
import { entriesOfPage, placeLeft, rememberPlace } from './reading-place';
import { useKeys } from './use-keys';

const HELP = {
  'j or n': 'Next story',
  'k or p': 'Previous story',
  'o or Enter': 'Open it',
  v: "Open the publisher's page in a new tab",
  's or f': 'Save it',
  m: 'Mark it read or unread',
  A: 'Mark this page as read',
  'h and l': 'Previous and next page',
  'g g and G': 'First and last story',
  'g u': 'Unread stories',
  'g b': 'Saved stories',
  'g h': 'Stories you have read',
  'g f': 'Sources',
  'g s': 'Your account',
  '/': 'Search',
  '?': 'This list',
};
const PLACES: Partial<Record<string, string>> = {
  'g u': '/?show=unread',
  'g b': '/saved',
  'g h': '/saved?show=read',
  'g f': '/sources',
  'g s': '/account',
};
const PRESSES: Partial<Record<string, string>> = {
  o: '[data-open]',
  s: '[data-key=s]',
  f: '[data-key=s]',
  m: '[data-key=m]',
};
const PAGE_PRESSES: Partial<Record<string, string>> = { A: '[data-key=A]', h: '[rel=prev]', l: '[rel=next]' };

function press(within: ParentNode | undefined, selector: string | undefined): boolean {
  const target = selector ? within?.querySelector<HTMLElement>(selector) : null;
  target?.click();
  return Boolean(target);
}

function onEntry(key: string): boolean {
  const entries = entriesOfPage();
  const index = entries.findIndex((entry) => entry.contains(document.activeElement));
  const current = entries[index];

  const place = current ? index : placeLeft(entries);
  const after = Math.floor(place) + 1;
  const before = Math.ceil(place) - 1;
  const wanted = { j: after, n: after, k: before, p: before, 'g g': 0, G: entries.length - 1 }[key];
  const next = wanted === undefined ? undefined : entries[wanted];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
  if (next) return true;

  const outside = key === 'v' && (current ?? document).querySelector<HTMLAnchorElement>('a[rel~=noreferrer]');
  if (outside) return !window.open(outside.href, '_blank', 'noreferrer');
  if (key === 'Enter') return current === document.activeElement && press(current, PRESSES.o);
  // On a story's own page, saving needs no story to be chosen.
  return press(current, PRESSES[key]) || press(document.querySelector('main header') ?? undefined, PRESSES[key]);
}

/** The keys that users of other feed readers know, and the button that lists them. */
export function Shortcuts(): ReactNode {
  const help = useRef<HTMLDialogElement>(null);
  const last = useRef('');

  useEffect(() => {
    const events = ['focusin', 'click'];
    for (const name of events) document.addEventListener(name, rememberPlace);
    return () => events.forEach((name) => document.removeEventListener(name, rememberPlace));
  }, []);

  useKeys((pressed) => {
    const key = last.current === 'g' ? `g ${pressed}` : pressed;
    last.current = key;
    const box = document.querySelector<HTMLInputElement>('[role=search] [name=q]');

    if (key === '?') help.current?.showModal();
    else if (key === '/' && box) box.select();
    else if (key === '/' || PLACES[key]) location.assign(PLACES[key] ?? '/search');
    else return onEntry(key) || press(document, PAGE_PRESSES[key]);
    return true;
  });

  return (
    <>
      <button className="link max-sm:hidden" onClick={() => help.current?.showModal()}>
        Keys
      </button>
      <dialog
        ref={help}
        aria-label="Keys"
        className="m-auto w-[26rem] max-w-[90vw] rounded-sm border bg-paper p-6 text-sm text-ink backdrop:bg-[#0008]"
      >
        <form method="dialog" className="row mb-3 justify-between">
          <h2 className="headline text-2xl">Keys</h2>
          <button className="button-quiet">Close</button>
        </form>
        <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-1.5">
          {Object.entries(HELP).map(([keys, does]) => (
            <Fragment key={keys}>
              <dt>
                {keys.split(/( or | and )/).map((part, index) => (index % 2 ? part : <kbd key={part}>{part}</kbd>))}
              </dt>
              <dd>{does}</dd>
            </Fragment>
          ))}
        </dl>
      </dialog>
    </>
  );
}
