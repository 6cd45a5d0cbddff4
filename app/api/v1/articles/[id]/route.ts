import { articleForApi } from '@/lib/articles/read-article';
import { apiRoute } from '@/lib/web/api-route';
import { fullArticleShape } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  { access: 'reader', summary: 'An article, with its text and revisions', gives: fullArticleShape },
  ({ runtime, params }) => articleForApi(runtime.db, params.id),
);
