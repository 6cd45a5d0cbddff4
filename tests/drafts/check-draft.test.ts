import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { draftWithCitations } from '@/lib/drafts/draft';
import { runCommand } from '../support/command';
import { startServer } from '../support/server';
import { HERON } from '../ask/asking';

const DRAFT =
  '# Memo\r\n\r\n- **Heron 2** has a context window of\r\n256,000 tokens.\r\n- Heron 2 has a context window of 900,000 tokens.\r\n\r\nLarkspur Labs is moving to Lisbon.';
const VERDICTS = ['unsupported', 'supported', 'contradicted', 'unsupported'];
const verdictsOf = ({ sentences }) => sentences.map(({ verdict }) => verdict);

let server;
beforeAll(async () => {
  server = await startServer();
  await server.import([HERON, { url: 'https://news.example/roses', title: 'Roses', text: 'Robots prune roses.' }]);
});
afterAll(() => server.close());

it('marks each sentence of a draft in Markdown, and gives it back with citations', async () => {
  const checked = await server.api('POST', '/check', { text: DRAFT });
  expect(verdictsOf(checked)).toEqual(VERDICTS);
  expect(checked.sentences[2].citations).toMatchObject([{ url: HERON.url, quote: expect.stringContaining('256,000') }]);
  expect(draftWithCitations(DRAFT, checked.sentences)).toMatch(
    /256,000 tokens\. \[1\][^]*900,000 tokens\. \(contradicted by \[1\]\)[^]*\(no source found\)\n\n1\. \[Larkspur/,
  );
});

it('shows the nearest evidence for an unsupported sentence, in the API and in a terminal', async () => {
  const text = 'Robots prune roses in winter.';
  expect((await server.api('POST', '/check', { text })).sentences).toMatchObject([
    { verdict: 'unsupported', citations: [], nearest: [{ title: 'Roses', quote: 'Robots prune roses.' }] },
  ]);
  const path = join(server.env.BROADSHEET_DATA_DIR, 'roses.txt');
  writeFileSync(path, text);
  expect((await runCommand(server.env, ['check', path])).stdout).toMatch(/The nearest.*\n +"Robots prune roses\."/);
});

it('labels near matches of a search, in the API and in a terminal', async () => {
  const { items } = await server.api('GET', '/search?q=roses+quokka');
  expect(items).toMatchObject([{ title: 'Roses', near: true }]);
  const { stdout } = await runCommand(server.env, ['search', 'roses', 'quokka']);
  expect(stdout).toMatch(/Nothing matches\.\nNear matches\..*\n\nRoses/);
});

it('reads only the articles that are named', async () => {
  const { id } = (await server.api('GET', '/articles')).items.find(({ title }) => title === 'Roses');
  expect(verdictsOf(await server.api('POST', '/check', { text: DRAFT, articleIds: [id] }))).toEqual(
    Array(4).fill('unsupported'),
  );
  expect(await server.api('POST', '/check', { text: DRAFT, articleIds: ['none'] })).toMatchObject({ status: 404 });
});

it.each([
  [' ', 'empty'],
  ['word '.repeat(5000), '20,000 characters'],
  ['It is so. '.repeat(301), '300 sentences'],
])('refuses a draft that it cannot check (%#)', async (text, words) => {
  expect((await server.api('POST', '/check', { text })).detail).toContain(words);
});

it('checks a file in a terminal, also one saved as UTF-16', async () => {
  const path = join(server.env.BROADSHEET_DATA_DIR, 'memo.txt');
  writeFileSync(path, `\ufeff${DRAFT}`, 'utf16le');
  expect(verdictsOf(JSON.parse((await runCommand(server.env, ['check', path, '--json'])).stdout))).toEqual(VERDICTS);
});

it('refuses a Windows-1252 file, and names the cause', async () => {
  const path = join(server.env.BROADSHEET_DATA_DIR, 'old.txt');
  writeFileSync(path, 'Heron 2 costs £3.', 'latin1');
  expect((await runCommand(server.env, ['check', path])).stderr).toContain('UTF-8');
});
