/** React sends a placeholder, then the content in a hidden box, then a script that swaps them. This gives what a browser would show. */
export function withStreamedParts(html: string): string {
  const shown = new Set(
    Array.from(html.matchAll(/\$R[CS]\("([BS]:\w{1,8})","([SP]:\w{1,8})"\)/g), ([, ...ids]) => ids).flat(),
  );
  if (shown.size === 0) return html;
  return html
    .split('<!--/$-->')
    .map((part) => {
      const start = part.lastIndexOf('<!--$?--><template id="');
      return start >= 0 && shown.has(/id="([^"]*)/.exec(part.slice(start, start + 40))?.[1] ?? '')
        ? part.slice(0, start)
        : part;
    })
    .join('')
    .replace(/<div hidden(?:="")? id="(S:\w{1,8})">/g, (tag, id: string) => (shown.has(id) ? '<div>' : tag));
}
