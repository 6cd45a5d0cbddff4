import type { Context } from '@/lib/context/context';

/** What each local model is given, and what it gives: scores or a span, and never words of its own. */
export interface Tasks {
  embedding: { input: [text: string]; output: number[] };
  /** Above 0, the passage more likely than not bears on the question. */
  reranking: { input: [question: string, passage: string]; output: number };
  entailment: { input: [premise: string, claim: string]; output: { entails: number; contradicts: number } };
  /** The same, by a model that keeps more of what is true. Only written sentences and drafts are worth its cost. */
  'large-entailment': Tasks['entailment'];
  /** `margin` is how far the best span outscores there being no answer. */
  reading: { input: [question: string, passage: string]; output: { span: string; margin: number } };
}

export type Task = keyof Tasks;

export const TASK_SETTINGS = {
  embedding: 'BROADSHEET_EMBEDDING_MODEL',
  entailment: 'BROADSHEET_ENTAILMENT_MODEL',
  reranking: 'BROADSHEET_RERANKING_MODEL',
  reading: 'BROADSHEET_READING_MODEL',
  'large-entailment': 'BROADSHEET_LARGE_ENTAILMENT_MODEL',
} as const satisfies Record<Task, string>;

/** In the order that they are downloaded. */
export const TASK_NAMES = Object.keys(TASK_SETTINGS) as Task[];

/** What every desk needs. The large model is fetched only once there is work for it. */
export const EVERYDAY_TASKS = TASK_NAMES.filter((task) => task !== 'large-entailment');

/** Whose turn a call takes. `id` tells one member or visitor from another. */
export interface Requester {
  kind: 'member' | 'visitor' | 'background';
  id: string;
}

/** `person` is whoever the context was admitted for, and otherwise the operator. */
export type Urgency = 'person' | 'background' | Requester;

export type ModelState =
  | { status: 'ready' }
  /** With a `reason` if no setting turned it off. */
  | { status: 'off'; reason?: string }
  | { status: 'loading'; progress?: { bytes: number; of: number; isDownloading: boolean } }
  | { status: 'unavailable'; reason: string };

export interface LocalModels {
  /** Its repository or folder. Null if it is turned off. */
  nameOf(task: Task): string | null;
  state(task: Task): ModelState;
  /** Downloads the model if need be, and says whether it can be used within `patience` milliseconds. Never throws. */
  prepare(task: Task, patience?: number): Promise<boolean>;
  /** Throws `busy` if the queue has no place for this requester. */
  requireRoom(requester: Requester): void;
  /**
   * Null only if the model is not ready, and `state` says why. Throws `local_model_failed` if its process crashed or
   * hung twice over this input, and `busy` if the queue is full. `scoreAll` gives these as one result.
   */
  run<T extends Task>(task: T, input: Tasks[T]['input'], urgency: Urgency): Promise<Tasks[T]['output'] | null>;
  close(): Promise<void>;
}

export interface ModelContext extends Context {
  models: LocalModels;
}
