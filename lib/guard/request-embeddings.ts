import type { OpenAIProvider } from '@ai-sdk/openai';
import { z } from 'zod';

/** pgvector indexes at most this many. */
export const MAX_DIMENSIONS = 4000;

const positions = z.object({ data: z.array(z.object({ index: z.number().optional() })) });

/** One request. The SDK's `embedMany` would ignore `index`, accept too few vectors, and retry behind the audit's back. */
export async function requestEmbeddings(
  provider: OpenAIProvider,
  model: string,
  values: string[],
  abortSignal: AbortSignal,
): Promise<{ vectors: number[][]; tokens: number }> {
  const { embeddings, usage, response } = await provider.embedding(model).doEmbed({ values, abortSignal });
  const order = positions.parse(response?.body).data.map(({ index }, place) => index ?? place);
  const vectors = values.map((_, place) => embeddings[order.indexOf(place)] ?? []);
  const dimensions = vectors[0]?.length ?? 0;
  if (dimensions === 0 || dimensions > MAX_DIMENSIONS || vectors.some(({ length }) => length !== dimensions))
    throw new Error('The vectors do not match the texts.');
  return { vectors, tokens: usage?.tokens ?? 0 };
}
