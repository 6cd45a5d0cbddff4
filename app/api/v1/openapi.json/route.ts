import { apiRoute } from '@/lib/web/api-route';
import { openApiDocument } from '@/lib/web/openapi';
import { ROUTES } from '../routes';

export const GET = apiRoute(
  { access: 'anyone', summary: 'The OpenAPI document', gives: 'application/json' },
  async () => openApiDocument(ROUTES),
);
