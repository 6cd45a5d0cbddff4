import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { sum } from 'es-toolkit';
import { PACKAGE_ROOT } from '@/lib/core/package-root';
import type { Settings } from '@/lib/core/settings';
import { download, isPinnedFile, type Transfer } from './download';
import { pinnedFor } from './manifest';
import type { Task } from './tasks';

/** A model on this machine. With `weights`, the graph is ours and points into that file. */
export interface ModelFiles {
  folder: string;
  graph: string;
  weights?: string;
}

const GRAPHS = ['onnx/model_quantized.onnx', 'onnx/model.onnx'];
const WEIGHTS = 'model.safetensors';

const isFolder = (name: string): boolean => existsSync(name) || !/^\w[\w.-]*\/\w[\w.-]*$/.test(name);

/** Zero for a model that is not pinned, whose size is not known beforehand. */
export function downloadSize(task: Task, name: string): number {
  const files = pinnedFor(task).find(({ repository }) => repository === name)?.files ?? {};
  return sum(Object.values(files).map(({ bytes }) => bytes));
}

function withOurGraph(folder: string, graph: string): ModelFiles {
  return { folder, graph: join(PACKAGE_ROOT, graph), weights: join(folder, WEIGHTS) };
}

/** The files of a model that is named by its repository or by a folder. Whatever is missing or damaged is downloaded. */
export async function modelFiles(
  settings: Settings,
  task: Task,
  name: string,
  transfer: Transfer,
): Promise<ModelFiles> {
  const pinned = pinnedFor(task).find(({ repository }) => repository === name);
  const folder = isFolder(name) ? resolve(name) : join(settings.BROADSHEET_MODEL_CACHE, name);
  const urlOf = (revision: string, file: string): string =>
    `${settings.HF_ENDPOINT.replace(/\/$/, '')}/${name}/resolve/${revision}/${file}`;

  if (pinned && !isFolder(name)) {
    for (const [file, pin] of Object.entries(pinned.files))
      if (await isPinnedFile(join(folder, file), pin, transfer.signal)) transfer.onBytes(pin.bytes);
      else await download(urlOf(pinned.revision, file), join(folder, file), transfer, pin);
    if (pinned.graph) return withOurGraph(folder, pinned.graph);
  }

  async function firstOf(...files: string[]): Promise<string> {
    const present = files.find((file) => existsSync(join(folder, file)));
    if (present) return join(folder, present);
    for (const file of isFolder(name) ? [] : files)
      if (await download(urlOf('main', file), join(folder, file), transfer)) return join(folder, file);
    throw new Error(`${name} has no ${files.join(' or ')}.`);
  }
  for (const file of [
    'tokenizer.json',
    'tokenizer_config.json',
    ...(task.endsWith('entailment') ? ['config.json'] : []),
  ])
    await firstOf(file);
  for (const { graph, files } of pinnedFor(task)) {
    const weights = files[WEIGHTS];
    if (graph && weights && (await isPinnedFile(join(folder, WEIGHTS), weights, transfer.signal)))
      return withOurGraph(folder, graph);
  }
  return { folder, graph: await firstOf(...GRAPHS) };
}
