// The process that runs the local embedding model. It ends with its parent, never by a signal to the whole group.
import { messageOf } from '@/lib/core/errors';
import type { EmbedReply, EmbedRequest } from '@/lib/search/embedders/local-embedder';

let model: Promise<(text: string) => Promise<number[]>> | undefined;

async function answer({ id, location, texts }: EmbedRequest): Promise<EmbedReply> {
  try {
    // Imported late, so that native code that will not load is reported like any other failure.
    const embed = await (model ??= import('@/lib/search/embedders/onnx-model').then(({ loadOnnxModel }) =>
      loadOnnxModel(location),
    ));
    const vectors: number[][] = [];
    for (const text of texts) vectors.push(await embed(text));
    return { id, vectors };
  } catch (error) {
    return { id, error: messageOf(error) };
  }
}

process.on('message', async (request: EmbedRequest) => process.send?.(await answer(request)));
process.on('disconnect', () => process.exit(0));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
