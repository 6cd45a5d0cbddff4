import { beforeAll, expect, it } from 'vitest';
import { ask } from '@/lib/ask/ask';
import { checkDraft } from '@/lib/drafts/check-draft';
import { loadSampleEdition } from '@/lib/ingest/load-sample';
import { SAMPLE_DRAFT, SAMPLE_QUESTIONS, SAMPLE_REPORT_QUESTION, SAMPLE_TIMELINE } from '@/lib/ingest/sample/edition';
import { DEFAULT_MODELS } from '../support/default-models';
import { OPERATOR, useDesk } from '../support/desk';
import { needModels } from '../support/local-models';
import { foundIn } from './asking';

// The sample's questions are for a newcomer, who has the default models.
const desk = useDesk({ ...DEFAULT_MODELS, BROADSHEET_ENTAILMENT_MODEL: 'none' });
needModels(desk, 'embedding', 'reranking', 'reading');
beforeAll(() => loadSampleEdition(desk).then(desk.settle), 600_000);

const ANSWERS = ['600,000', '$90,000', '31 per cent', '$640 million'];

it.each(SAMPLE_QUESTIONS.map((question, index) => [question, ANSWERS[index]]))(
  'opens with the answer to "%s", and is brief',
  async (question, words) => {
    const { sentences } = await ask(desk, { question }, OPERATOR);
    expect(sentences[0].text.toLowerCase()).toContain(words);
    expect(sentences.length).toBeLessThanOrEqual(3);
  },
);

it('has a known miss: the cause of the outage is only among the nearest quotes', async () => {
  const answer = await ask(desk, { question: 'What caused the Corvane outage?' }, OPERATOR);
  expect(answer.status).toBe('not_covered');
  expect(foundIn(answer)).toMatch(/expired certificate/i);
});

it('has a timeline to tell, and a draft with one wrong figure', async () => {
  expect((await ask(desk, { question: SAMPLE_TIMELINE }, OPERATOR)).sentences.length).toBeGreaterThan(1);
  const { sentences } = await checkDraft(desk, { text: SAMPLE_DRAFT }, OPERATOR);
  expect(sentences.map(({ verdict }) => verdict)).toEqual(['supported', 'contradicted']);
});

it.each([SAMPLE_REPORT_QUESTION, 'How much did heating bills fall in Withercombe?'])(
  'cites a page of its PDF for "%s"',
  async (question) => {
    const [{ text, citations }] = (await ask(desk, { question }, OPERATOR)).sentences;
    expect(text).toContain('23 per cent');
    expect(citations[0].page).toBe(2);
  },
);
