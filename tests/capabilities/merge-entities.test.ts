import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { approveProposal, rejectProposal } from '@/lib/capabilities/decide';
import { renameEntity, splitEntity } from '@/lib/capabilities/edit-entities';
import { signedIn, useDesk } from '../support/desk';
import { announcement, waitingOn } from '../support/reviewing';

const desk = useDesk();
let reviewer;
let serial = 0;
beforeAll(async () => void (reviewer = await signedIn(desk, 'reviewer')));

/** A model with a family of its own, and these context windows, each approved, rejected or left waiting. */
async function modelWith(values) {
  serial += 1;
  const name = `Crake${'abcdefghijklmnopqrstuvwxyz'[serial]} 2`;
  await desk.import(values.map(([size]) => announcement(name, `${name} has a context window of ${size}K tokens.`)));
  const waiting = await waitingOn(desk, name);
  for (const proposal of waiting) {
    const [, fate] = values.find(([size]) => size * 1000 === proposal.value);
    if (fate === 'approved') await approveProposal(desk, reviewer, proposal);
    if (fate === 'rejected') await rejectProposal(desk, reviewer, proposal.id, 'wrong_value');
  }
  const id = waiting[0].modelId;
  await desk.db.entity.update({ where: { id }, data: { family: `family ${serial}` } });
  return { id, name };
}

async function stateOf(models) {
  await desk.settle();
  const include = {
    aliases: { orderBy: { key: 'asc' } },
    mentions: { orderBy: { articleId: 'asc' } },
    proposals: { orderBy: { id: 'asc' }, include: { evidence: { orderBy: { revisionId: 'asc' } } } },
  };
  return desk.db.entity.findMany({
    where: { id: { in: models.map(({ id }) => id) } },
    include,
    orderBy: { id: 'asc' },
  });
}

it('gives back exactly what was there when two models are merged and split again', async () => {
  const values = fc.array(fc.tuple(fc.constantFrom(8, 32, 64), fc.constantFrom('approved', 'rejected', 'waiting')), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.asyncProperty(values, values, async (ours, theirs) => {
    const models = [await modelWith(ours), await modelWith(theirs)];
    const [from, into] = models;
    const before = await stateOf(models);
    await renameEntity(desk, reviewer, { id: from.id, name: into.name, mayMerge: true, despiteConflicts: true });
    expect(await stateOf(models)).not.toEqual(before);
    await splitEntity(desk, reviewer, { id: into.id, alias: from.name });
    expect(await stateOf(models)).toEqual(before);
  });
  await fc.assert(property, { seed: 1, numRuns: 6, endOnFailure: true });
});

it('shows the conflicts before a merge', async () => {
  const [from, into] = [await modelWith([[8, 'approved']]), await modelWith([[32, 'approved']])];
  await expect(renameEntity(desk, reviewer, { id: from.id, name: into.name, mayMerge: true })).rejects.toThrow(
    'Context window: 32K would replace 8,000',
  );
});
