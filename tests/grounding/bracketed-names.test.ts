import { expect, it } from 'vitest';
import { validateClaim } from '@/lib/capabilities/validate-claim';
import { checkWritten } from '@/lib/grounding/check-written';
import { briefingAsMarkdown } from '@/lib/briefings/briefing-text';

const SIZE = 'PRISM.2 [klein] has 4 billion parameters.';
const SOURCE = {
  title: 'Ashgrove releases an image model',
  text: `${SIZE} See PRISM.2 [klein](guide), PRISM.2 ![klein] and PRISM.2 [REDACTED_NAME].`,
};
const GULLIBLE = { state: () => ({ status: 'ready' }), run: async () => ({ entails: 1, contradicts: 0 }) };
const written = (text) => checkWritten({ models: GULLIBLE, urgency: 'person' }, text, [SOURCE]);

it('passes a name with brackets that its source spells so', async () => {
  expect((await written("Ashgrove's PRISM.2 [klein] has 4 billion parameters.")).ok).toBe(true);
});

it.each([
  'PRISM.2 [gross]',
  'PRISM.2 [klein](guide)',
  'PRISM.2 [klein]（guide）',
  'PRISM.2 [klein][klein]',
  'PRISM.2 [klein]: guide',
  'PRISM.2 ![klein]',
  'PRISM.2 [REDACTED_NAME]',
  '[klein]',
])('refuses %s as markup', async (name) => {
  expect(await written(`${name} has 4 billion parameters.`)).toEqual({ ok: false, reason: 'markup' });
});

it('keeps a fact about such a name, as the article spells it', () => {
  const claim = { model: 'Prism.2 klein', field: 'parameters', qualifier: '', value: '4 billion', quote: SIZE };
  expect(validateClaim(claim, { title: '', text: SIZE }).fact.model).toBe('PRISM.2 [klein]');
});

it('escapes such a name in a briefing', () => {
  const markdown = briefingAsMarkdown(
    'Monday',
    [{ title: 'Models', items: [{ title: SIZE, summary: SIZE, links: [], ticked: true }] }],
    '',
  );
  expect(markdown.match(/PRISM\.2 \\\[klein\\\]/g)).toHaveLength(2);
});
