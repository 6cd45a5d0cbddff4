import type { TableQuery } from '@/lib/capabilities/table';
import type { EntityRef } from '@/lib/entities/entities';
import type { Method } from '@/lib/grounding/check-sentence';
import type { Citation, CitedArticle, Statement } from '@/lib/writing/document';
import type { Kind } from './kinds';

/** Why an answer is quoted although there is a chat model. */
export type Fallback = 'visitor' | 'budget' | 'model_failed' | 'all_withheld' | 'disk_full' | 'foreign';

/** Codes, ids and dates only. */
export type AnswerContext = {
  period: { from?: string; to?: string } | null;
  widened: boolean;
  /** How the question was read. */
  kind: Kind;
  entityIds?: string[];
  /** How many of its statements are values from the table. */
  approved?: number;
  /** For an answer from the table. */
  modelsLookedAt?: number;
  filter?: TableQuery;
  /** How many sentences were removed because their source was erased. */
  erased?: number;
  narrowedTo?: 'story' | 'sources' | 'article' | 'articles';
  /** What it was narrowed to, and the answer that it follows, so that it can be asked again. */
  storyId?: string;
  entityId?: string;
  sourceIds?: string[];
  articleId?: string;
  after?: string;
  fallback?: Fallback;
  /** Its quotes were chosen while the model that reads for an answer was on, and could not be had. */
  unread?: boolean;
  /** The local models are off, so its quotes only match the question's words. */
  byWords?: boolean;
  /** For a written answer. */
  checkedBy?: Method;
  /** The model failed, or the reader stopped it, after some sentences had passed. */
  cutShort?: boolean;
  /** A sentence was left out because the visitor has had their share of its article. */
  shareUsed?: boolean;
  /** For a refusal. */
  span?: { from: string; to: string };
};

export interface Answer {
  id: string;
  question: string;
  status: 'answered' | 'not_covered';
  mode: 'written' | 'quoted';
  /** How many statements could not be confirmed. */
  withheld: number;
  /** A member can open them. */
  hasUnconfirmed?: boolean;
  sentences: Statement[];
  /** The parts of the question that the archive does not answer. */
  notFound: string[];
  /** For a refusal: the closest that the archive has. */
  nearest: Citation[];
  /** For a refusal: the question with what may be slips of the finger corrected. */
  didYouMean?: string;
  /** For a follow-up. */
  follows?: { id: string; question: string };
  /** The models and labs that the question names. */
  about: EntityRef[];
  context: AnswerContext;
  createdAt: string;
  /** False if the disk had no room for it, so that it has no permalink. */
  saved: boolean;
  /** When a visitor's answer is deleted. */
  expiresAt: string | null;
}

export type AnswerEvent =
  | { type: 'searches'; searches: string[] }
  | { type: 'step'; step: string }
  | { type: 'sources'; sources: CitedArticle[] }
  | { type: 'sentence'; sentence: Statement }
  | { type: 'answer'; answer: Answer };

/** How many earlier answers of a conversation its page shows again. */
export const EARLIER_SHOWN = 10;
