import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, it, onTestFinished } from 'vitest';
import { useDesk } from '../support/desk';
import { lone } from '../support/stories';

const desk = useDesk();

it('serves the tools that read over standard input and output', async () => {
  await desk.import([lone('one', 'quillwort')]);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: ['dist/broadsheet.js', 'mcp'],
      env: { ...process.env, ...desk.env },
    }),
  );
  onTestFinished(() => client.close());
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain('add_article');
  expect(JSON.stringify(await client.callTool({ name: 'search', arguments: { q: 'quillwort' } }))).toContain(
    'quillwort',
  );
});
