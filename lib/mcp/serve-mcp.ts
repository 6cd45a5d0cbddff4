import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import type { Caller } from '@/lib/auth/rate-limit';
import { hasRole } from '@/lib/auth/roles';
import { BroadsheetError } from '@/lib/core/errors';
import { siteUrl } from '@/lib/core/settings';
import type { Runtime } from '@/lib/runtime/runtime';
import { problemOf } from '@/lib/web/problem';
import { readJson } from '@/lib/web/read-body';
import { TOOLS } from './tools';

/** Answers one request. It keeps no session, so any server of a team can take the next. */
export async function serveMcp(runtime: Runtime, caller: Caller, request: Request): Promise<Response> {
  if (!request.headers.has('authorization'))
    throw new BroadsheetError('unauthenticated', 'Send an API token as "Authorization: Bearer TOKEN".');

  const server = new McpServer({ name: 'broadsheet', version: '1' });
  for (const [name, { role, description, input, run }] of Object.entries(TOOLS)) {
    if (!hasRole(caller.person, role)) continue;
    server.registerTool(
      name,
      { description, inputSchema: input, annotations: { readOnlyHint: role === 'reader' } },
      (given) =>
        run(given, { runtime, caller, site: siteUrl(runtime.settings), signal: request.signal }).catch(
          (error: unknown) => ({
            isError: true,
            content: [{ type: 'text' as const, text: problemOf(error, runtime.log).detail }],
          }),
        ),
    );
  }

  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  return transport.handleRequest(request, { parsedBody: await readJson(request) }).finally(() => server.close());
}
