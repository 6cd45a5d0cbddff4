import { z } from 'zod';
import { periodQuery } from '@/lib/core/period-query';
import { ANSWER_KINDS } from './kinds';

const MAX_QUESTION_LENGTH = 2000;

const id = z.string().max(64);

export const askRequest = periodQuery.extend({
  question: z
    .string('Ask a question, in `question`.')
    .trim()
    .min(1, 'The question is empty.')
    .max(MAX_QUESTION_LENGTH, 'A question can have at most 2,000 characters.'),
  sourceIds: z.array(id).max(200).optional().describe('Draw only on these sources.'),
  storyId: id.optional().describe('Draw only on this story.'),
  entityId: id.optional().describe('Draw only on the articles that name this model, organisation or other name.'),
  articleIds: z
    .array(id)
    .min(1)
    .max(50)
    .optional()
    .describe('Draw only on these articles. With one, the kind `overview` gives its summary.'),
  kind: z
    .enum(ANSWER_KINDS)
    .optional()
    .describe('The form of answer wanted. By default, it is read from the question.'),
  after: id.optional().describe('The id of the answer that this question follows.'),
});

export type AskRequest = z.infer<typeof askRequest>;
