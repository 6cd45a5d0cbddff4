import { escapeUTF8 } from 'entities';
import { shorten } from '@/lib/text/strings';
import { inert, type Letter, type LetterItem } from './letter';

/** Every word of it made inert, and each path a whole address. */
export function sealed({ subject, sections, checkpoint }: Letter, site: string) {
  const seal = ({ title, summary, credit, comment, path }: LetterItem) => ({
    title: inert(shorten(title, 200)),
    summary: inert(summary),
    credit: inert(credit),
    ...(comment && { comment: `Comment: ${inert(comment)}` }),
    url: site + path,
  });
  return {
    subject: inert(subject),
    sections: sections.map(({ title, items }) => ({ title, items: items.map(seal) })),
    ...(checkpoint && { checkpoint }),
  };
}
/** A `notice` is the desk's own word on the message's links. */
export type Sealed = ReturnType<typeof sealed> & { notice?: string };

/** The words around a checkpoint, and the note itself, which must be copied as it is. */
export function checkpointParts({ note, key }: NonNullable<Letter['checkpoint']>): [string, string, string] {
  return [
    'Keep this checkpoint of the archive. It can later show that nothing before it was changed.',
    note.trimEnd(),
    `Its key is ${key}`,
  ];
}

const lines = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join('\n');

export function asPlainText({ subject, sections, notice, checkpoint }: Sealed, leaveUrl?: string): string {
  const body = sections.flatMap(({ title, items }) => [
    title.toUpperCase(),
    ...items.map((item) => lines(item.title, item.summary, item.comment, item.credit, item.url)),
  ]);
  const proof = checkpoint ? checkpointParts(checkpoint) : [];
  return [subject, ...body, ...proof, notice, leaveUrl && `Unsubscribe: ${leaveUrl}`].filter(Boolean).join('\n\n');
}

/** One narrow column with inline styles, which is what mail programs keep. It loads nothing. */
export function asMailHtml({ subject, sections, notice, checkpoint }: Sealed, leaveUrl?: string): string {
  const small = 'font:13px/1.4 system-ui,sans-serif;color:#615b51';
  const item = ({ title, summary, credit, comment, url }: Sealed['sections'][number]['items'][number]): string =>
    `<div dir="auto" style="padding:12px 0;border-top:1px solid #d9d2c3"><a href="${escapeUTF8(url)}"
style="font-size:20px;line-height:1.2;font-weight:bold;color:#1c1a17;text-decoration:none">${escapeUTF8(title)}</a>
<p style="margin:6px 0">${escapeUTF8(summary)}</p>${comment ? `<p style="margin:6px 0;font-style:italic">${escapeUTF8(comment)}</p>` : ''}<div style="${small}">${escapeUTF8(credit)}</div></div>`;
  const body = sections.map(
    ({ title, items }) =>
      (title &&
        `<h2 style="${small};margin:22px 0 6px;letter-spacing:.1em;text-transform:uppercase;color:#a3261c">${escapeUTF8(title)}</h2>`) +
      items.map(item).join('\n'),
  );
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${escapeUTF8(subject)}</title>
<body style="margin:0;background:#faf7f1">
<div style="max-width:600px;margin:auto;padding:16px;font:17px/1.45 Georgia,serif;color:#1c1a17;overflow-wrap:anywhere">
<div style="font-size:32px;font-weight:bold;border-bottom:3px double #1c1a17">Broadsheet</div><h1 style="${small};font-size:15px">${escapeUTF8(subject)}</h1>
${body.join('\n')}
${checkpoint ? `<pre style="${small};white-space:pre-wrap">${escapeUTF8(checkpointParts(checkpoint).join('\n\n'))}</pre>` : ''}
${notice ? `<p style="${small}">${escapeUTF8(notice)}</p>` : ''}
${leaveUrl ? `<p style="${small}"><a href="${escapeUTF8(leaveUrl)}" style="color:#615b51">Unsubscribe</a></p>` : ''}</div></body></html>`;
}
