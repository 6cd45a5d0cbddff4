import type { Context } from '@/lib/core/context';

/** What each local model is given, and what it gives: scores or a span, and never words of its own. */
export interface Tasks {
  embedding: { input: [text: string]; output: number[] };
  /** Above 0, the passage more likely than not bears on the question. */
  reranking: { input: [question: string, passage: string]; output: number };
  entailment: { input: [premise: string, claim: string]; output: { entails: number; contradicts: number } };
  /** `margin` is how far the best span outscores there being no answer. */
  reading: { input: [question: string, passage: string]; output: { span: string; margin: number } };
}

export type Task = keyof Tasks;

export const TASK_SETTINGS = {
  embedding: 'BROADSHEET_EMBEDDING_MODEL',
  entailment: 'BROADSHEET_ENTAILMENT_MODEL',
  reranking: 'BROADSHEET_RERANKING_MODEL',
  reading: 'BROADSHEET_READING_MODEL',
} as const satisfies Record<Task, string>;

/** In the order that they are downloaded. */
export const TASK_NAMES = Object.keys(TASK_SETTINGS) as Task[];

/** Work for a person who is waiting goes before background work. */
export type Urgency = 'person' | 'background';

export type ModelState =
  | { status: 'ready' | 'off' }
  | { status: 'loading'; progress?: { bytes: number; of: number } }
  | { status: 'unavailable'; reason: string };

export interface LocalModels {
  /** Its repository or folder. Null if it is turned off. */
  nameOf(task: Task): string | null;
  state(task: Task): ModelState;
  /** Downloads the model if need be, and says whether it can be used within `patience` milliseconds. Never throws. */
  prepare(task: Task, patience?: number): Promise<boolean>;
  /** Null if the model is off, is still on its way, or fails: the caller then goes on by words alone. */
  run<T extends Task>(task: T, input: Tasks[T]['input'], urgency: Urgency): Promise<Tasks[T]['output'] | null>;
  close(): Promise<void>;
}

export interface ModelContext extends Context {
  models: LocalModels;
}
