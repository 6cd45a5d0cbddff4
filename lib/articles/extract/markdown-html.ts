import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';

const CHECKBOX = /<input type="checkbox" disabled="" (checked="" )?\/>/g;

/** A post as GitHub shows it. Its own HTML is kept, comments and all, so the result is only for reading into blocks. */
export function markdownHtml(markdown: string): string {
  const html = micromark(markdown, {
    allowDangerousHtml: true,
    // A single tilde more often means "about" than a struck word.
    extensions: [gfm({ singleTilde: false })],
    htmlExtensions: [gfmHtml()],
  });
  // Without its box, a task that is not done would read as a statement.
  return html.replace(CHECKBOX, (_, checked) => (checked ? '☑' : '☐'));
}
