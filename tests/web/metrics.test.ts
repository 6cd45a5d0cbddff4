import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { runCommand } from '../support/command';
import { startServer } from '../support/server';
import { rss, startSite } from '../support/site';

let server, site;
beforeAll(async () => {
  server = await startServer({ BROADSHEET_PRIVATE: 'true' });
  site = await startSite();
});
afterAll(() => Promise.all([server.close(), site.close()]));

const scrape = async () => (await server.request('GET', '/metrics')).text();

it('gives metrics to admins alone', async () => {
  expect((await server.request('GET', '/metrics', { as: null })).status).toBe(401);
  expect((await server.request('GET', '/metrics', { as: 'reviewer' })).status).toBe(403);
  const { status, headers } = await server.request('GET', '/metrics');
  expect([status, headers.get('content-type')]).toEqual([200, 'text/plain; version=0.0.4; charset=utf-8']);
});

it('times requests by their route, and never names a path', async () => {
  for (const path of ['/feeds/following/hunter2', '/hunter2', '/api/v1/hunter2', '/api/health?q=hunter2'])
    await (await server.request('GET', path, { as: null })).text();
  const text = await scrape();
  expect(text).not.toContain('hunter2');
  for (const labels of ['route="/feeds/following/[secret]",status="4xx"', 'route="/api/health",status="2xx"'])
    expect(text).toContain(`broadsheet_request_duration_seconds_count{${labels}} 1\n`);
});

it('counts crawls and their failures', async () => {
  for (const url of [site.put('/feed', rss([])), `${site.url}/missing`]) {
    const { id } = await server.api('POST', '/sources', { url });
    await server.api('POST', `/sources/${id}/crawl`);
  }
  const text = await scrape();
  expect(text).toMatch(/^broadsheet_crawls_total\{outcome="ok"\} [1-9]/m);
  expect(text).toMatch(/^broadsheet_crawls_total\{outcome="failed"\} [1-9]/m);
  expect(text).toContain('broadsheet_sources_failing 1\n');
});

it('knows of a backup that another process made', async () => {
  expect(await scrape()).toContain('broadsheet_last_backup_age_seconds +Inf\n');
  await runCommand(server.env, ['backup', join(server.env.BROADSHEET_DATA_DIR, 'copy.jsonl.gz')]);
  expect(await scrape()).toMatch(/^broadsheet_last_backup_age_seconds \d/m);
});
