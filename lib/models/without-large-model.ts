import type { LocalModels } from './tasks';

/** The same models, for work that is not worth fetching or loading the large one. */
export function withoutLargeModel(models: LocalModels): LocalModels {
  return {
    ...models,
    prepare: async (task, patience) => task !== 'large-entailment' && models.prepare(task, patience),
    run: async (task, input, urgency) => (task === 'large-entailment' ? null : models.run(task, input, urgency)),
  };
}
