// A question that is asked again on a schedule, of the articles that have arrived since the last time.
import { uniq } from 'es-toolkit';
import type { Answer } from '@/lib/ask/answer';
import { labelOf, notFoundLine } from '@/lib/ask/answer-text';
import { ask, type AskContext } from '@/lib/ask/ask';
import { findAnswer } from '@/lib/ask/saved-answers';
import type { Person } from '@/lib/auth/viewer';
import { idsOf } from '@/lib/core/collections';
import { HOUR, shift } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';
import type { Message, Subscription } from '@/lib/db/generated/client';
import { FRONT_PAGE_HOURS } from '@/lib/headlines/rank';
import { type DocumentBlock, blocksOf, citationsOf, type Statement } from '@/lib/writing/document';
import { articlesThatArrived } from './articles-that-arrived';
import { spanOf } from './digest-span';
import type { Letter, LetterItem } from './letter';

const ONLY_NEAR = 'No new article was found to state the answer. These are the closest.';

/** Asks it once, however often its message is tried. The message then holds the answer's id. */
export async function withAnswer(
  context: AskContext,
  { query, user }: Subscription & { user: Person },
  message: Message,
): Promise<Message> {
  const span = spanOf(message);
  if (!span || message.subjectIds.length > 0) return message;
  const articleIds = idsOf(await articlesThatArrived(context.db, user.id, span));
  if (articleIds.length === 0) return message;
  // A period of our own, so that the question's "this week" cannot leave out what arrived late.
  const from = shift(span.periodFrom, -FRONT_PAGE_HOURS * HOUR);
  const {
    id,
    status,
    context: how,
  } = await ask(context, { question: query, articleIds, from }, { person: user, address: '' });
  // A chat model has read the closest articles, and found nothing in them.
  if (status === 'not_covered' && context.guard.chatModel && !how.fallback) return message;
  return context.db.message.update({ where: { id: message.id }, data: { subjectIds: [id] } });
}

const textOf = (statements: Statement[]): string =>
  statements.map(({ text, working }) => (working ? `${text} (${working})` : text)).join(' ');

/** It leads to the first article that it cites. A quoted line has that article's headline in it already. */
function itemOf(statements: Statement[], summary = textOf(statements), label?: string): LetterItem {
  const citations = citationsOf(statements);
  const headline = citations[0]?.title ?? '';
  return {
    title: label ?? headline,
    summary: summary.includes(headline)
      ? summary.slice(summary.indexOf(headline) + headline.length).replace(/^ — /, '')
      : summary,
    credit: uniq(citations.map(({ publisher }) => publisher)).join(', '),
    path: `/articles/${citations[0]?.articleId}`,
  };
}

function itemsOf(block: DocumentBlock): LetterItem[] {
  if (block.kind === 'heading') return [];
  if (block.kind === 'paragraph') return [itemOf(block.statements)];
  if (block.kind === 'list') return block.items.map((statements) => itemOf(statements));
  return block.rows.map(({ label, cells }) => {
    const values = cells.flatMap((cell, place) => (cell ? `${block.columns[place + 1]}: ${textOf([cell])}` : []));
    return itemOf(
      cells.filter((cell) => cell !== undefined),
      values.join(' · '),
      label,
    );
  });
}

/** With no chat model, a list is seldom sure, so its closest quotes are sent as what they are. */
function bodyOf(answer: Answer): { items: LetterItem[]; remark: string } {
  if (answer.status === 'answered')
    return {
      items: blocksOf(answer.sentences).flatMap(itemsOf),
      remark: `${labelOf(answer)}. ${notFoundLine(answer)}`,
    };
  return {
    items: answer.nearest.map((citation) => itemOf([{ text: citation.quote, citations: [citation] }])),
    remark: ONLY_NEAR,
  };
}

/** From the answer as it is now, so that erased text is never sent. Null if there is nothing new. */
export async function composeAnswer(db: Db, { subjectIds: [id] }: Message): Promise<Letter | null> {
  const answer = id ? await findAnswer(db, id) : null;
  if (!answer) return null;
  const { items, remark } = bodyOf(answer);
  const whole = { title: 'The whole answer, with its quotes', summary: '', credit: remark, path: `/ask/${answer.id}` };
  if (items.length === 0) return null;
  return {
    subject: answer.question,
    sections: [{ title: '', items: answer.status === 'answered' ? [...items, whole] : [whole, ...items] }],
  };
}
