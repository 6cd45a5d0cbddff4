import { serveMcp } from '@/lib/mcp/serve-mcp';
import { apiRoute } from '@/lib/web/api-route';

export const POST = apiRoute(
  { access: 'reader', summary: 'The Model Context Protocol, over streamable HTTP' },
  ({ runtime, caller, request }) => serveMcp(runtime, caller, request),
);
