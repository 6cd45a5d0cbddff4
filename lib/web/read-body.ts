import { BroadsheetError } from '@/lib/core/errors';

export const MAX_JSON_BYTES = 2 ** 20;

/** The body as it arrives, refused as soon as it is known to pass `limit`. */
export async function* bodyChunks(request: Request, limit: number): AsyncGenerator<Uint8Array> {
  const refusal = (): BroadsheetError =>
    new BroadsheetError('too_large', `The body is larger than ${limit / 2 ** 20} MB, the most that this route takes.`);
  if (Number(request.headers.get('content-length')) > limit) throw refusal();
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    if ((size += chunk.length) > limit) throw refusal();
    yield chunk;
  }
}

export async function readBytes(request: Request, limit: number): Promise<Buffer> {
  const parts: Uint8Array[] = [];
  for await (const chunk of bodyChunks(request, limit)) parts.push(chunk);
  return Buffer.concat(parts);
}

export async function readJson(request: Request): Promise<unknown> {
  const text = new TextDecoder().decode(await readBytes(request, MAX_JSON_BYTES));
  try {
    return JSON.parse(text, (_, value: unknown) =>
      typeof value === 'string' ? value.replace(/[\0\p{Cs}]/gu, '') : value,
    );
  } catch {
    throw new BroadsheetError(
      'invalid_input',
      text.trim() ? 'The body is not valid JSON.' : 'The body is empty. Send JSON.',
    );
  }
}

async function multipartFields(body: Buffer, contentType: string): Promise<string[][]> {
  const parts = await new Response(new Uint8Array(body), { headers: { 'content-type': contentType } })
    .formData()
    .catch((cause: unknown) => {
      throw new BroadsheetError('invalid_input', 'The body is not a valid multipart form.', { cause });
    });
  return [...parts].flatMap(([name, value]) => (typeof value === 'string' ? [[name, value]] : []));
}

/** The fields of the address and of a form body together. The body may be URL-encoded or multipart. */
export async function readForm(request: Request): Promise<URLSearchParams> {
  const body = await readBytes(request, MAX_JSON_BYTES);
  const contentType = request.headers.get('content-type') ?? '';
  const fields = /^multipart\/form-data/i.test(contentType)
    ? await multipartFields(body, contentType)
    : new URLSearchParams(body.toString());
  return new URLSearchParams([...new URL(request.url).searchParams, ...fields]);
}
