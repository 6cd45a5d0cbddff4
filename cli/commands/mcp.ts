import { once } from 'node:events';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { Command } from 'commander';
import { createMcpServer } from '@/lib/mcp/serve-mcp';
import { OPERATOR, prepareModels, untilStopped, withRuntime } from '../terminal';

export function mcpCommand(): Command {
  return new Command('mcp')
    .description('serve the MCP tools over standard input and output')
    .option('--allow-adding', 'also offer the tool that archives an article')
    .action(({ allowAdding }: { allowAdding?: boolean }) =>
      withRuntime(async (runtime) => {
        const server = createMcpServer(runtime, OPERATOR, allowAdding ? 'admin' : 'reader');
        void prepareModels(runtime);
        await server.connect(new StdioServerTransport());
        await Promise.race([once(process.stdin, 'end'), untilStopped()]);
        await server.close();
      }),
    );
}
