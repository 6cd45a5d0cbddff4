import type { ReactNode } from 'react';
import { NamedText } from '@/components/entities/named-text';
import type { Answer, AnswerSentence, CitedArticle } from '@/lib/ask/answer';
import { answerAsMarkdown, citationsOf, labelOf, NOT_COVERED, NOT_SURE, noticesOf } from '@/lib/ask/answer-text';
import { groupBy } from '@/lib/core/collections';
import { hrefWith } from '@/lib/web/href';
import { CopyButton } from '../forms/copy-button';
import { LocalTime } from '../text/local-time';
import { RichText } from '../text/rich-text';
import { CitationCard, CitationMark } from './citation-card';
import { cellsOf, ComparisonTable } from './comparison-table';
import { NearestQuotes } from './nearest-quotes';
import { ReadAs, scopeOf } from './read-as';

interface Props {
  sentences: AnswerSentence[];
  searches?: string[];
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

export function AnswerView({ sentences, searches = [], sources = [], answer }: Props): ReactNode {
  const refused = answer?.status === 'not_covered';
  const written = answer?.mode === 'written';
  const byArticle = [...groupBy(citationsOf({ sentences }), ({ revisionId }) => revisionId)];
  const cells = cellsOf(sentences.slice(0, answer ? (answer.context.approved ?? 0) : undefined));
  return (
    <div className="space-y-4">
      {answer && <ReadAs answer={answer} />}
      {searches.length > 0 && (
        <p dir="auto" className="meta">
          Searched for {searches.map((search) => `“${search}”`).join(', ')}
        </p>
      )}
      {!refused && <p className="kicker">{answer ? labelOf(answer) : 'Answering'}</p>}
      <div
        aria-live="polite"
        data-testid="answer"
        className={`copy relative space-y-2 ${sentences.length > 3 ? '' : 'sm:text-xl'}`}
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
        {cells.length > 0 && <ComparisonTable cells={cells} />}
        {sentences.slice(cells.length).map(({ text, citations }, index) => (
          <p key={index} dir="auto">
            <NamedText
              text={text}
              names={(answer?.about ?? []).map((entity) => ({ ...entity, written: entity.name }))}
            />
            {citations.map((citation) => (
              <CitationMark key={citation.n} citation={citation} />
            ))}
          </p>
        ))}
      </div>
      {answer && (
        <ul className="meta space-y-0.5">
          {noticesOf(answer).map((notice) => (
            <li key={notice}>{notice}</li>
          ))}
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
          <CopyButton text={answerAsMarkdown(answer)} label="Copy as Markdown" />
          {answer.saved && (
            <a className="button-quiet" href={`/ask/${answer.id}`}>
              Permalink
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
