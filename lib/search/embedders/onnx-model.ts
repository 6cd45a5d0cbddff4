import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Tokenizer } from '@huggingface/tokenizers';
import ort from 'onnxruntime-node';
import { normalize } from '../embedder';
import { modelFile, type ModelLocation } from './model-files';

/** What the default model was trained on. */
const MAX_TOKENS = 256;

/** A sentence-embedding model in ONNX form, mean-pooled. */
export async function loadOnnxModel(location: ModelLocation): Promise<(text: string) => Promise<number[]>> {
  const readJson = async (name: string): Promise<object> =>
    JSON.parse(readFileSync(await modelFile(location, name), 'utf8'));
  const tokenizer = new Tokenizer(await readJson('tokenizer.json'), await readJson('tokenizer_config.json'));
  const weights = await modelFile(location, 'onnx/model_quantized.onnx', 'onnx/model.onnx');
  // One core is left for the site and the database.
  const session = await ort.InferenceSession.create(weights, {
    intraOpNumThreads: Math.min(4, Math.max(1, availableParallelism() - 1)),
  });

  return async (text) => {
    const { ids: all } = tokenizer.encode(text);
    const ids = all.length > MAX_TOKENS ? [...all.slice(0, MAX_TOKENS - 1), ...all.slice(-1)] : all;
    const inputs: Record<string, number[]> = {
      input_ids: ids,
      attention_mask: ids.map(() => 1),
      token_type_ids: ids.map(() => 0),
    };
    const tensorOf = (name: string) =>
      new ort.Tensor('int64', BigInt64Array.from(inputs[name] ?? [], BigInt), [1, ids.length]);
    const outputs = await session.run(Object.fromEntries(session.inputNames.map((name) => [name, tensorOf(name)])));
    const { data, dims } = Object.values(outputs)[0] as { data: Float32Array; dims: readonly number[] };
    const total = new Float32Array(dims.at(-1) ?? 0);
    for (let index = 0; index < data.length; index += 1) total[index % total.length]! += data[index]!;
    return normalize(total);
  };
}
