import type { ReactNode } from 'react';
import { hrefWith } from '@/lib/web/href';

export function AskAboutArticle({ articleId: article }: { articleId: string }): ReactNode {
  return (
    <p className="row">
      <a className="button-quiet" href={hrefWith('/ask', { article, kind: 'overview', q: 'Summarise this article' })}>
        Summarise
      </a>
      <a className="button-quiet" href={hrefWith('/ask', { article })}>
        Ask about this
      </a>
    </p>
  );
}
