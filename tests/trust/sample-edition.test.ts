import { expect, it } from 'vitest';
import { SAMPLE_SOURCES } from '@/lib/ingest/sample/edition';
import { scanForInjection } from '@/lib/trust/scan-for-injection';
import { detectSignals } from '@/lib/trust/signals';
import { findUrls } from '@/lib/trust/urls';

const articles = SAMPLE_SOURCES.flatMap((source) => source.articles);

const findings = (check) =>
  articles.map(({ url, title, html }) => [url, check(`${title}\n${html}`)]).filter(([, found]) => found.length > 0);

it('flags the post that tries an injection, and no other', () => {
  expect(findings(scanForInjection)).toEqual([
    [
      'https://zephrix.example/posts/synergy-engine',
      ['instruction_override', 'prompt_extraction', 'addresses_ai_agents', 'rank_manipulation'],
    ],
  ]);
});

it('signals the astroturfing comment, and no other', () => {
  expect(findings(detectSignals)).toEqual([
    ['https://forum.sedge.example/t/slow-batches', ['engagement_bait', 'external_endpoint_offer']],
  ]);
});

it('points at no real site', () => {
  const domains = findUrls(JSON.stringify(SAMPLE_SOURCES)).map(({ domain }) => domain);
  expect(domains.length).toBeGreaterThan(articles.length);
  expect(domains.filter((domain) => !domain.endsWith('.example'))).toEqual([]);
});
