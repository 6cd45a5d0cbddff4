import { chancesOf, type LinearModel } from '@/lib/fitted/linear-model';
import type { Judge } from './assign-stories';
import { isOfAnotherModel } from './likeness';
import type { WordCounts } from './story-index';

/** The model's labels are `affair`, `event` and `other`. */
export function judgeBy(model: LinearModel, thresholds: Judge['thresholds'], wordCounts: WordCounts): Judge {
  return {
    thresholds,
    wordCounts,
    chances(likeness) {
      // Labelled news has too few launches in the very same words for the weights to learn that the names decide.
      if (isOfAnotherModel(likeness)) return { event: 0, affair: 0 };
      const [affair = 0, event = 0] = chancesOf(model, likeness);
      return { event, affair: affair + event };
    },
  };
}
