import { uniqBy } from 'es-toolkit';
import type { TableQuery } from '@/lib/capabilities/table';
import type { Db } from '@/lib/db/client';
import { resolveEntityId } from '@/lib/entities/entities';
import { findNamed, type Named } from '@/lib/entities/find-mentions';
import { resolveStoryId } from '@/lib/headlines/stories';
import { correctSpelling } from '@/lib/search/correct-spelling';
import type { Scope } from '@/lib/search/scope';
import type { Name } from '@/lib/text/names/read-names';
import { type Period, readPeriod, type TimedQuestion, withoutLatest } from '@/lib/text/periods';
import { oneLine, storable } from '@/lib/text/strings';
import { termsOf } from '@/lib/text/terms';
import { asOutsider } from '@/lib/trust/sanitize-content';
import type { Answer } from './answer';
import { resolveFollowUp } from './follow-up';
import type { Kind } from './kinds';
import type { Asked } from './read-candidates';
import type { AskRequest } from './request';
import { fieldsIn } from './table-question';
import { typedNames } from './typed-names';
import { formOf, subjectOf } from './form-of-question';

/** What is asked. Code makes it, and a chat model may then fill in what code left open. */
export interface Plan {
  /** The question as it stands alone, without the words that say when it was reported. */
  topic: string;
  /** The terms that say what it is about. */
  subject: string[];
  /** The topic with what may be slips of the finger corrected. It is only ever offered, since a slip may be a name. */
  didYouMean?: string;
  /** For the table, where every period is one of release. */
  timed: TimedQuestion;
  /** None if it asks for the news, with no subject. */
  searches: string[];
  names: Name[];
  /** For a comparison: the question as it would be asked of each side alone. */
  sides: Asked[];
  kind: Kind;
  isKindChosen: boolean;
  wantsTopStories: boolean;
  /** Of the one article that is asked about. */
  wantsSummary: boolean;
  wantsWholeArticle?: boolean;
  /** The plan before a chat model had its say. */
  byCode?: Plan;
  /** A view of the table that a chat model asked for. */
  table?: TableQuery;
  /** A chat model wants to see what is found, and plan again. */
  looksAgain?: boolean;
  /** The period is a chat model's, so it is given up if nothing is found in it. */
  isPeriodGuessed?: boolean;
  wantsLatest: boolean;
  /** The question's own period, if the asker set none. */
  period: Period | null;
  scope: Scope;
  entities: Named[];
}

const MOST_SIDES = 3;

/** The things compared are the names with a version, or else the first two. */
function sidesOf(topic: string, names: Name[]): Asked[] {
  const versions = names.filter(({ key }) => /\d/.test(key));
  const compared = versions.length > 1 ? versions.slice(0, MOST_SIDES) : names.slice(0, 2);
  const aspect = compared
    .reduceRight((text, { start, end }) => text.slice(0, start) + text.slice(end), topic)
    .slice(compared[0]?.start);
  const isOfAspect = termsOf(aspect).length > 1 || fieldsIn(topic).length > 0;
  if (compared.length < 2 || !isOfAspect) return [];
  return compared.map((name) => ({
    topic: oneLine(`${topic.slice(0, compared[0]?.start)} ${name.name} ${aspect}`),
    names: [name],
  }));
}

export async function planOf(db: Db, request: AskRequest, earlier: Answer | null): Promise<Plan> {
  const { from, to, sourceIds, storyId, articleIds, entityId } = request;
  const typed = asOutsider(oneLine(storable(request.question)));
  const question = earlier ? await resolveFollowUp(typed, earlier) : typed;
  // A subject that was borrowed says nothing of the form.
  const form = formOf(question.endsWith(typed) ? typed : question);
  const kind = request.kind ?? (form === 'roundup' ? 'overview' : form);
  const timed = readPeriod(question, new Date());
  // "Revenue in 2024" is reported in later years.
  const isAboutPeriod = kind === 'fact' && timed.isOfCalendar;
  const topic = oneLine(isAboutPeriod ? withoutLatest(question) : timed.topic);
  const corrected = await correctSpelling(db, topic);
  const didYouMean = corrected === topic ? undefined : corrected;
  const [named = []] = await findNamed(db, [topic], { anyCase: true });
  const names = await typedNames(topic);
  const hasSubject = named.length > 0 || names.some(({ key }) => key !== 'ai') || !/\p{L}/u.test(question);
  const asksForNews = form === 'roundup' && !hasSubject && (request.kind ?? 'overview') === 'overview';
  const sides = kind === 'compare' ? sidesOf(topic, names) : [];
  return {
    topic,
    subject: subjectOf(topic),
    didYouMean,
    timed,
    searches: asksForNews ? [] : [topic, ...(didYouMean ? [didYouMean] : []), ...sides.map((side) => side.topic)],
    names: asksForNews ? [] : names,
    sides,
    kind,
    isKindChosen: request.kind !== undefined,
    wantsTopStories: asksForNews,
    wantsSummary: articleIds?.length === 1 && (asksForNews || request.kind === 'overview'),
    wantsLatest: timed.wantsLatest,
    period: from || to || isAboutPeriod ? null : timed.period,
    scope: {
      from,
      to,
      sourceIds,
      articleIds,
      storyId: storyId && (await resolveStoryId(db, storyId)),
      entityId: entityId && (await resolveEntityId(db, entityId)),
    },
    entities: uniqBy(named, ({ id }) => id),
  };
}
