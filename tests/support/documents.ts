import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';

/** Each page is a list of columns, and each column a list of lines. The pages are numbered under a running head. */
export function pdf(title, pages, options = {}) {
  const document = new PDFDocument({ autoFirstPage: false, ...options });
  for (const [number, columns] of pages.entries()) {
    document.addPage({ margin: 0 });
    if (columns.length > 0) document.fontSize(8).text(`Larkspur technical report, page ${number + 1}`, 50, 20);
    if (number === 0 && title) document.fontSize(20).text(title, 50, 50);
    for (const [column, lines] of columns.entries())
      lines.forEach((line, row) => document.fontSize(10).text(line, 50 + 280 * column, 100 + 12 * row));
  }
  document.end();
  return buffer(document);
}

export const message = (subject, html, from = 'The Chip Letter <news@letters.example>') =>
  [
    `From: ${from}`,
    'To: analyst@example.org',
    `Subject: ${subject}`,
    `Date: ${new Date(Date.UTC(2026, 2, 5)).toUTCString()}`,
    `Message-ID: <${encodeURIComponent(subject)}@letters.example>`,
    'Content-Type: text/html; charset=UTF-8',
    '',
    html,
  ].join('\r\n');

/** A plain note with attachments, each a type and its content. */
export const withFiles = (subject, note, files, from) =>
  message(
    subject,
    [
      `--part\r\n\r\n${note}`,
      ...files.map(([type, content]) =>
        type === 'message/rfc822'
          ? `--part\r\nContent-Type: ${type}\r\n\r\n${content}`
          : `--part\r\nContent-Type: ${type}\r\nContent-Transfer-Encoding: base64\r\n\r\n${Buffer.from(content).toString('base64')}`,
      ),
      '--part--',
    ].join('\r\n'),
    from,
  ).replace(/text\/html.*/, 'multipart/mixed; boundary=part');
