import type { ReactNode } from 'react';
import type { Answer } from '@/lib/ask/answer';
import type { Statement, CitedArticle } from '@/lib/writing/document';
import { citationsOf } from '@/lib/writing/document';
import { labelOf, NOT_COVERED, NOT_SURE, notFoundLine, noticesOf } from '@/lib/ask/answer-text';
import { groupBy } from '@/lib/core/collections';
import { hrefWith } from '@/lib/web/href';
import { LocalTime } from '../text/local-time';
import { RichText } from '../text/rich-text';
import { CitationCard } from '../writing/citation-card';
import { DocumentView } from '../writing/document-view';
import { CopyAnswer } from './copy-answer';
import { NearestQuotes } from './nearest-quotes';
import { ReadAs, scopeOf } from './read-as';

interface Props {
  sentences: Statement[];
  /** What was done to find the answer, such as what was searched for. */
  steps?: string[];
  /** What is being read, while the answer is still on its way. */
  sources?: CitedArticle[];
  /** Once it is whole. */
  answer?: Answer;
}

function ArticleLinks({ title, articles }: { title: string; articles: CitedArticle[] }): ReactNode {
  if (articles.length === 0) return null;
  return (
    <div>
      <p className="kicker">{title}</p>
      <ul className="mt-1 space-y-1 text-sm">
        {articles.map(({ articleId, title: headline, publisher }) => (
          <li key={articleId}>
            <a dir="auto" className="link" href={`/articles/${articleId}`}>
              <RichText text={headline} />
            </a>{' '}
            <span className="meta">{publisher}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function AnswerView({ sentences, steps = [], sources = [], answer }: Props): ReactNode {
  const refused = answer?.status === 'not_covered';
  const written = answer?.mode === 'written';
  const byArticle = [...groupBy(citationsOf(sentences), ({ revisionId }) => revisionId)];
  const csvOf = answer?.saved ? (n: number) => `/api/v1/ask/${answer.id}/table?n=${n}` : undefined;
  return (
    <div className="space-y-4">
      {answer && <ReadAs answer={answer} />}
      {steps.length > 0 && (
        <ol aria-label="Steps" className="meta">
          {steps.map((step) => (
            <li key={step} dir="auto">
              {step}
            </li>
          ))}
        </ol>
      )}
      {!refused && <p className="kicker">{answer ? labelOf(answer) : 'Answering'}</p>}
      <div
        aria-live="polite"
        data-testid="answer"
        className={`copy relative space-y-3 ${sentences.length > 3 ? '' : 'sm:text-xl'}`}
      >
        {refused && <p>{answer.nearest.length > 0 ? NOT_SURE : NOT_COVERED}</p>}
        {answer?.didYouMean && (
          <p>
            Did you mean{' '}
            <a dir="auto" className="link" href={hrefWith('/ask', { ...scopeOf(answer), q: answer.didYouMean })}>
              {answer.didYouMean}
            </a>
          </p>
        )}
        <DocumentView statements={sentences} names={answer?.about} csvOf={csvOf} />
        {answer && answer.notFound.length > 0 && (
          <p dir="auto" className="text-muted">
            {notFoundLine(answer)}
          </p>
        )}
      </div>
      {answer && (
        <ul className="meta space-y-0.5">
          {noticesOf(answer).map((notice) => (
            <li key={notice}>{notice}</li>
          ))}
          {answer.saved && answer.hasUnconfirmed && (
            <li>
              <a className="link" href={`/ask/${answer.id}/unconfirmed`}>
                See what could not be confirmed
              </a>
            </li>
          )}
        </ul>
      )}
      {byArticle.length > 0 && (
        <ol aria-label="Sources" className="divide-y border-y">
          {byArticle.map(([id, citations]) => (
            <CitationCard key={id} citations={citations} showQuotes={written} />
          ))}
        </ol>
      )}
      {answer ? <NearestQuotes quotes={answer.nearest} /> : <ArticleLinks title="Reading" articles={sources} />}
      {answer && !refused && (
        <p className="row">
          <CopyAnswer answer={answer} />
          {answer.saved && (
            <a className="button-quiet" href={`/ask/${answer.id}`}>
              Permalink
            </a>
          )}
          {!answer.expiresAt && !answer.context.articleId && (
            <a className="button-quiet" href={`${hrefWith('/alerts', { question: answer.question })}#question`}>
              Ask this every week
            </a>
          )}
          {answer.saved && answer.expiresAt && (
            <span className="meta">
              This link works until <LocalTime time={answer.expiresAt} show="day" />. Answers are kept for good when you
              are signed in.
            </span>
          )}
        </p>
      )}
    </div>
  );
}
