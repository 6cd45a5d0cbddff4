import type { SignedInReviewer } from '@/lib/auth/viewer';
import { groupBy } from '@/lib/core/collections';
import type { Context } from '@/lib/core/context';
import { BroadsheetError } from '@/lib/core/errors';
import { newId } from '@/lib/core/ids';
import type { Db } from '@/lib/db/client';
import type { AiModel } from '@/lib/db/generated/client';
import { lock } from '@/lib/db/locks';
import { modelKey } from './model-key';

/** The id of the model that goes by this name, however it is spelled. Call it under the proposals lock. */
export async function modelNamed(tx: Db, name: string): Promise<string> {
  const key = modelKey(name);
  const alias = await tx.modelAlias.findUnique({ where: { key } });
  return alias?.modelId ?? (await tx.aiModel.create({ data: { id: newId(), name, aliases: { create: { key } } } })).id;
}

/** The model that this one now is: itself, unless it was merged into another. */
export async function getModel(db: Db, id: string): Promise<AiModel> {
  const model = await db.aiModel.findUnique({ where: { id } });
  if (!model) throw new BroadsheetError('not_found', 'There is no model with that id.');
  return model.mergedInto ? getModel(db, model.mergedInto) : model;
}

async function merge(tx: Db, from: string, into: string): Promise<void> {
  await tx.modelAlias.updateMany({ where: { modelId: from }, data: { modelId: into } });
  await tx.proposal.updateMany({ where: { modelId: from }, data: { modelId: into } });
  await tx.aiModel.update({ where: { id: from }, data: { mergedInto: into, name: '' } });
  const proposals = await tx.proposal.findMany({ where: { modelId: into }, include: { evidence: true } });
  for (const same of groupBy(proposals, ({ factKey }) => factKey).values()) {
    const kept = same.find(({ status }) => status !== 'pending') ?? same[0];
    for (const { id, evidence } of same.filter((twin) => twin !== kept && twin.status === 'pending')) {
      await tx.evidence.createMany({
        data: evidence.map((piece) => ({ ...piece, proposalId: kept.id })),
        skipDuplicates: true,
      });
      await tx.proposal.delete({ where: { id } });
    }
  }
}

/** The old name still leads to it. If another model has the new name, the two become one, but only with `mayMerge`. */
export function renameModel(
  { transaction }: Context,
  _reviewer: SignedInReviewer,
  { id, name, mayMerge }: { id: string; name: string; mayMerge?: boolean },
): Promise<string> {
  return transaction(async (tx) => {
    await lock(tx, 'proposals');
    const [model, key] = [await getModel(tx, id), modelKey(name)];
    if (!key) throw new BroadsheetError('invalid_input', 'A name needs a letter or a digit.');
    const { modelId: owner } = await tx.modelAlias.upsert({
      where: { key },
      create: { key, modelId: model.id },
      update: {},
    });
    if (owner === model.id) await tx.aiModel.update({ where: { id: owner }, data: { name } });
    else if (mayMerge) await merge(tx, model.id, owner);
    else
      throw new BroadsheetError(
        'conflict',
        `There is already a model named ${name}. Tick the box to merge this one into it.`,
      );
    return owner;
  });
}
