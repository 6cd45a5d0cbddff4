const HIDDEN_STYLE =
  /(^|;)\s*(display\s*:\s*none|visibility\s*:\s*(hidden|collapse)|(left|top|text-indent)\s*:\s*-\d{4})/i;
// Layouts put this on containers whose children undo it.
const INVISIBLE_TEXT = /(^|;)\s*font-size\s*:\s*0(px|pt|r?em|%)?\s*(;|!|$)/i;
const HIDDEN_CLASS = /(^|\s)(hidden|d-none|sr-only|visually-?hidden|screen-reader-text)(\s|$)/;
const SHOWN_WHEN_WIDE = /\b(sm|md|lg|xl)[:-](block|flex|grid|inline|table|contents)/;

export function isHidden(element: Element): boolean {
  const style = element.getAttribute('style') ?? '';
  const classes = element.getAttribute('class') ?? '';
  return (
    (element.hasAttribute('hidden') && element.getAttribute('hidden') !== 'until-found') ||
    (element.localName === 'dialog' && !element.hasAttribute('open')) ||
    HIDDEN_STYLE.test(style) ||
    (INVISIBLE_TEXT.test(style) && !element.querySelector('[style*="font-size"]')) ||
    (HIDDEN_CLASS.test(classes) && !SHOWN_WHEN_WIDE.test(classes))
  );
}

/** Removes the outermost descendants that fail a test. What is inside them is never tested. */
export function removeWhere(root: Element, isUnwanted: (element: Element) => boolean): void {
  for (const child of [...root.children]) {
    if (isUnwanted(child)) child.remove();
    else removeWhere(child, isUnwanted);
  }
}

/** Removes what the markup itself hides from a reader. Style sheets are not read. */
export function removeHidden(root: Element): void {
  removeWhere(root, isHidden);
}
