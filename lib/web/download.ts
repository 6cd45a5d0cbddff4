import { stringify } from 'csv-stringify/sync';

/** `name` is ours, never outside text. */
export function download(body: string | Uint8Array, name: string, type: string): Response {
  return new Response(body as BodyInit, {
    headers: { 'content-type': type, 'content-disposition': `attachment; filename="${name}"` },
  });
}

/** No cell can run as a formula. The BOM is what tells a spreadsheet that the file is UTF-8. */
export function csvDownload(rows: object[], columns: string[], name: string): Response {
  return download(
    stringify(rows, {
      header: true,
      columns,
      bom: true,
      escape_formulas: true,
      cast: { date: (date) => date.toISOString(), boolean: String, string: (text) => text.trim() },
    }),
    name,
    'text/csv; charset=utf-8',
  );
}
