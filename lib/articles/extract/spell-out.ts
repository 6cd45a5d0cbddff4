// Markup that changes what a figure says. Taken as bare text, 10<sup>25</sup> would be 1025.

const MATH_SIGNS: Partial<Record<string, string[]>> = { msup: ['^'], msub: ['_'], msubsup: ['_', '^'], mfrac: ['/'] };

export const STARTS_WITH_NUMBER = /^[[(]?[-−+]?\d/;

/** Whether a raised number is a footnote's mark, by the text before it. */
export function isFootnoteMarkAfter(before: string, raised: string): boolean {
  return /^\[/.test(raised) || /\p{L}{3}$|[.,;:%”"]$/u.test(before);
}

function spellScript(element: Element): void {
  const text = (element.textContent ?? '').trim();
  const before = (element.previousSibling ?? element.parentElement?.previousSibling)?.textContent?.slice(-4) ?? '';
  if (!STARTS_WITH_NUMBER.test(text)) return;
  if (element.localName === 'sub') {
    if (/\d$/.test(before)) element.prepend('_');
    return;
  }
  const isFootnote =
    element.querySelector('a') || element.parentElement?.localName === 'a' || isFootnoteMarkAfter(before, text);
  if (isFootnote) element.remove();
  else element.prepend('^');
}

/** Drops footnote marks, struck-out words and the second copy of a formula, and writes exponents and fractions with a sign. */
export function spellOut(root: Element): void {
  const all = [...root.querySelectorAll('*')];
  for (const element of all) {
    const name = element.localName;
    const isSecondCopy =
      element.getAttribute('class')?.includes('katex-html') && element.parentElement?.querySelector('math');
    if (/^(?:del|s|strike|mjx-math)$/.test(name) || isSecondCopy) element.remove();
    else if (name === 'sup' || name === 'sub') spellScript(element);
    else for (const [place, sign] of MATH_SIGNS[name]?.entries() ?? []) element.children[place + 1]?.before(sign);
  }
}
