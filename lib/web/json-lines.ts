export const JSON_LINES = 'application/x-ndjson';

/** Sends `first`, and then each value as it comes. The work goes on only while the caller is reading. */
export function jsonLinesResponse(first: object, rest: AsyncIterator<object>): Response {
  const line = (value: object): Uint8Array => Buffer.from(`${JSON.stringify(value)}\n`);
  const body = new ReadableStream<Uint8Array>({
    start: (stream) => stream.enqueue(line(first)),
    async pull(stream) {
      const { done, value } = await rest.next();
      if (done) stream.close();
      else stream.enqueue(line(value));
    },
    cancel: () => void rest.return?.(),
  });
  // Compression, ours or a proxy's, would hold lines back.
  return new Response(body, { headers: { 'content-type': JSON_LINES, 'cache-control': 'no-store, no-transform' } });
}
