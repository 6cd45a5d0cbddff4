import { expect, it } from 'vitest';
import { knownModels } from '@/lib/capabilities/approved-facts';
import { approveProposal } from '@/lib/capabilities/decide';
import { approveBatch, batchQuery, previewBatch } from '@/lib/capabilities/decide-in-bulk';
import { catalogue } from '../support/catalogue';
import { follow, useSite } from '../support/crawling';
import { signedIn, useDesk } from '../support/desk';
import { announcement, waitingOn } from '../support/reviewing';
import { hoursAgo } from '../support/stories';

const desk = useDesk();
const site = useSite();
const MODEL = 'Grey Heron 4.5';

async function price() {
  const { facts } = (await knownModels(desk.db)).find(({ name }) => name === MODEL);
  return facts.find(({ field }) => field === 'input_price');
}

it('dates a catalogue’s value by when it changed, and says when an approval will only be history', async () => {
  const reviewer = await signedIn(desk, 'reviewer');
  const source = await follow(desk, site.put('/api.json', catalogue(3)), { format: 'catalogue' });
  async function approveAll(group) {
    await source.crawl();
    const query = batchQuery.parse({ group });
    await approveBatch(desk, reviewer, { ...query, seal: (await previewBatch(desk.db, query)).seal });
  }
  async function approveReport(dollars, hours) {
    const sentence = `${MODEL} costs $${dollars} per million input tokens.`;
    await desk.import([announcement(MODEL, sentence, { publishedAt: hoursAgo(hours) })]);
    const proposal = (await waitingOn(desk, MODEL)).find(({ value }) => value === dollars);
    await approveProposal(desk, reviewer, proposal);
    return proposal.isHistory;
  }

  await approveAll('first');
  expect(await price()).toMatchObject({ value: 3, asOf: new Date('2026-03-05') });
  expect([await approveReport(2, 5), (await price()).value]).toEqual([false, 2]);

  site.put('/api.json', catalogue(1));
  await approveAll('changes');
  expect([await approveReport(4, 3), (await price()).value]).toEqual([true, 1]);
});
