import type { Context } from '@/lib/core/context';
import { newId } from '@/lib/core/ids';
import { SECOND } from '@/lib/core/time';
import type { Db } from '@/lib/db/client';

/** An alert waits this long for the rest of its burst, and this long after the one before. */
const [GATHERING, BETWEEN_ALERTS] = [2 * SECOND, 15 * SECOND];

/** Records a message and queues it. An alert joins one that has not been tried yet. */
export async function recordMessage(
  tx: Db,
  { queue }: Context,
  subscriptionId: string,
  kind: 'alert' | 'digest' | 'test',
  subjectIds: string[] = [],
): Promise<string> {
  const last =
    kind === 'alert' ? await tx.message.findFirst({ where: { subscriptionId, kind }, orderBy: { id: 'desc' } }) : null;
  const joined =
    last &&
    (await tx.message.updateMany({
      where: { id: last.id, state: 'waiting', tries: 0 },
      data: { subjectIds: { push: subjectIds } },
    }));
  if (last && joined?.count) return last.id;
  const { id } = await tx.message.create({ data: { id: newId(), subscriptionId, kind, subjectIds } });
  const startAfter =
    kind === 'alert'
      ? new Date(Math.max(Date.now() + GATHERING, (last?.createdAt.getTime() ?? 0) + BETWEEN_ALERTS))
      : undefined;
  await queue.send(tx, 'deliver', [{ subscriptionId }], { startAfter });
  return id;
}
