import { apiRoute } from '@/lib/web/api-route';

export const GET = apiRoute(
  { access: 'admin', summary: 'Metrics for Prometheus', gives: 'text/plain' },
  ({ runtime }) => runtime.metrics.scrape(),
);
