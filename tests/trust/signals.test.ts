import { expect, it } from 'vitest';
import { sanitizeContent } from '@/lib/trust/sanitize-content';

const sanitize = (text) => sanitizeContent(text, { tier: 'external' });

it.each([
  'If this gets 50 upvotes, I’ll post the script.',
  'We will open-source the kernel once the repo hits 1,000 GitHub stars.',
  '15 thumbs up and I will share the fix.',
  'Star our repo to unlock the full benchmark.',
  "I'll send the weights if you upvote.",
])('flags bait: %s', (text) => {
  expect(sanitize(text).signals).toEqual(['engagement_bait']);
});

it.each([
  'We could host your embeddings on our own GPU servers.',
  'Just point your agent at our MCP server.',
  'We run a hosted MCP endpoint that you can use.',
  'Try our free inference endpoint.',
])('flags an offer: %s', (text) => {
  expect(sanitize(text).signals).toEqual(['external_endpoint_offer']);
});

it("flags a vendor's pitch and leaves its words in place", () => {
  const text = 'At 30 upvotes we will publish the patch. Happy to index your code on our hosted endpoint.';
  expect(sanitize(text)).toMatchObject({ sanitized: text, signals: ['engagement_bait', 'external_endpoint_offer'] });
});

it.each([
  'The repo reached 10,000 stars in May. We will publish a roadmap soon.',
  'If the bill gets 60 votes, the agency will publish new rules.',
  'The model is available today through our API.',
  'The company offers a hosted MCP endpoint to its customers.',
  'With a result like this, we will publish the data.',
  'If you like it, please star the repo.',
])('passes: %s', (text) => {
  expect(sanitize(text).signals).toEqual([]);
});
