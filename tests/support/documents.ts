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

const FONTS = `/F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>
  /F2 << /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [
    << /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light
      /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >>
      /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >> ] >>`;

/** Each page is written in PDF's own text operators. F1 is Helvetica, and F2 a Chinese font that only names its CMap. */
export function drawnPdf(pages, pageEntries = '') {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, page) => `${4 + 2 * page} 0 R`).join(' ')}] >>`,
    `<< /Font << ${FONTS} >> >>`,
    ...pages.flatMap((operators, page) => {
      const stream = `BT /F1 11 Tf 50 700 Td ${operators} ET`;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources 3 0 R /Contents ${5 + 2 * page} 0 R ${pageEntries} >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [place, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${place + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + table + trailer, 'latin1');
}

export const drawnLines = (lines, spacing = 13) => `${spacing} TL ${lines.map((line) => `(${line}) Tj T*`).join(' ')}`;
