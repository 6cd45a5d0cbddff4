import type { LinearModel } from '@/lib/fitted/linear-model';
import type { Judge } from '@/lib/headlines/assign-stories';
import { classesBy } from '@/lib/headlines/classify';
import { judgeBy } from '@/lib/headlines/fitted-judge';
import { storyFeatures } from '@/lib/headlines/story-features';
import type { Report, WordCounts } from '@/lib/headlines/story-index';
import { urlKeyOf } from '@/lib/sources/keys';
import { type Example, fitLinearModel } from './fit-linear-model';
import { fitSections } from './fit-sections';
import type { LabelledItem } from './labelled-news';
import { isOneAffair, type Labelled, mean, replay, scoreStories } from './replay-stories';

/** A wrong join hides a story, so the threshold is the one with the best F1 among those that are this precise. */
const LEAST_PRECISION = 0.89;
const THRESHOLDS_TRIED = [0.35, 0.4, 0.45, 0.5, 0.55, 0.6];
const LIKELY = 0.5;
/** A story in the wrong thread is folded away under another, so an affair must be well more likely than not. */
const THREAD_CHANCE = 0.8;

export function reportsOf(items: LabelledItem[], sections: LinearModel): Labelled[] {
  return items.map((item) => ({
    item,
    articleId: item.id,
    publisherId: item.publisher,
    urlKey: urlKeyOf(item.url),
    at: item.at,
    community: item.community,
    features: storyFeatures(item.title, item.text),
    ...classesBy(sections, item),
  }));
}

function labelOf(report: Report, members: readonly Report[]): string {
  const { item } = report as Labelled;
  const others = members.map((member) => (member as Labelled).item);
  if (mean(others.map((other) => other.story === item.story)) >= LIKELY) return 'event';
  return mean(others.map((other) => isOneAffair(item, other))) >= LIKELY ? 'affair' : 'other';
}

/** Every choice that comes up while `judge` places the reports, with the right answer. */
function choicesUnder(judge: Judge, periods: Labelled[][]): Example[] {
  const examples: Example[] = [];
  const chances: Judge['chances'] = (features, report, members) => {
    examples.push({ features, label: labelOf(report, members) });
    return judge.chances(features, report, members);
  };
  for (const reports of periods) replay(reports, { ...judge, chances });
  return examples;
}

const thresholdsAt = (join: number): Judge['thresholds'] => ({
  join,
  merge: join,
  thread: THREAD_CHANCE,
});

/** Learns first among perfect stories, and then also among those that it makes itself, mistakes and all. */
export function fitJoining(
  periods: Labelled[][],
  wordCounts: WordCounts,
): { model: LinearModel; thresholds: Judge['thresholds'] } {
  const perfect: Judge = {
    thresholds: thresholdsAt(LIKELY),
    wordCounts,
    chances: (_, report, members) => ({ event: Number(labelOf(report, members) === 'event'), affair: 0 }),
  };
  const fit = (examples: Example[]): LinearModel => fitLinearModel(examples, { penalty: 0.3 });
  const amongPerfect = choicesUnder(perfect, periods);
  const firstJudge = judgeBy(fit(amongPerfect), perfect.thresholds, wordCounts);
  const model = fit([...amongPerfect, ...choicesUnder(firstJudge, periods)]);
  const tried = THRESHOLDS_TRIED.map(thresholdsAt).map((thresholds) => ({
    thresholds,
    ...scoreStories(periods.map((reports) => replay(reports, judgeBy(model, thresholds, wordCounts)))),
  }));
  const precise = tried.filter(({ precision }, place) => precision >= LEAST_PRECISION || place === tried.length - 1);
  return { model, thresholds: precise.reduce((best, one) => (one.f1 > best.f1 ? one : best)).thresholds };
}

/** Each period's sections come from a fit that has not seen it, since those of a desk's reports will too. */
export function periodsOf(files: LabelledItem[][]): Labelled[][] {
  return files.map((items) =>
    reportsOf(items, fitSections(files.filter((other) => other !== items || files.length === 1).flat())),
  );
}
