import { stringify } from 'csv-stringify/sync';

type Rows = Iterable<object> | AsyncIterable<object>;

/** Rows are gathered into pieces of about this many characters, since each piece costs a write. */
const PIECE_LENGTH = 32_000;

/** `name` is ours, never outside text. */
export function download(body: string | Uint8Array | ReadableStream<Uint8Array>, name: string, type: string): Response {
  return new Response(body as BodyInit, {
    headers: { 'content-type': type, 'content-disposition': `attachment; filename="${name}"` },
  });
}

/** Takes the texts only as fast as the client reads them, and no more once it has hung up. */
function streamOf(texts: AsyncGenerator<string>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller) {
      let piece = '';
      let isDone = false;
      while (!isDone && piece.length < PIECE_LENGTH) {
        const next = await texts.next();
        if (next.done) isDone = true;
        else piece += next.value;
      }
      controller.enqueue(Buffer.from(piece));
      if (isDone) controller.close();
    },
    async cancel() {
      await texts.return(undefined);
    },
  });
}

/** No cell can run as a formula. The BOM is what tells a spreadsheet that the file is UTF-8. */
async function* csvLines(rows: Rows, columns: string[]): AsyncGenerator<string> {
  yield stringify([columns], { bom: true });
  for await (const row of rows)
    yield stringify([row], {
      columns,
      escape_formulas: true,
      cast: { date: (date) => date.toISOString(), boolean: String, string: (text) => text.trim() },
    });
}

async function* jsonArray(rows: Rows): AsyncGenerator<string> {
  let separator = '\n';
  yield '[';
  for await (const row of rows) {
    yield separator + JSON.stringify(row, null, 2);
    separator = ',\n';
  }
  yield '\n]\n';
}

export function csvDownload(rows: Rows, columns: string[], name: string): Response {
  return download(streamOf(csvLines(rows, columns)), name, 'text/csv; charset=utf-8');
}

export function jsonDownload(rows: Rows, name: string): Response {
  return download(streamOf(jsonArray(rows)), name, 'application/json');
}

/** Takes the parts only as fast as the client reads them. */
export function zipDownload(parts: AsyncGenerator<Uint8Array>, name: string): Response {
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await parts.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    async cancel() {
      await parts.return(undefined);
    },
  });
  return download(body, name, 'application/zip');
}
