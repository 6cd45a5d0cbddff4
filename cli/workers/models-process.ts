// The process that runs the local models. It ends with its parent, never by a signal to the whole group.
import { messageOf } from '@/lib/core/errors';
import type { ModelReply, ModelRequest } from '@/lib/models/model-process';
import { HEADS } from '@/lib/models/onnx/heads';
import type { Task } from '@/lib/models/tasks';

const loaded: Partial<Record<Task, (input: string[]) => Promise<unknown>>> = {};

async function answer({ task, files, input }: ModelRequest): Promise<ModelReply> {
  try {
    // Imported late, so that native code that will not load is reported like any other failure.
    const { openSession } = await import('@/lib/models/onnx/session');
    const model = (loaded[task] ??= HEADS[task](await openSession(files)));
    return { output: await model(input) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

process.on('message', async (request: ModelRequest) => process.send?.(await answer(request)));
process.on('disconnect', () => process.exit(0));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
