import { setTimeout as sleep } from 'node:timers/promises';
import { mean } from 'es-toolkit';
import { SECOND } from '@/lib/core/time';
import { compared, percentile, report } from '../support/measure';
import { type Call, type Client, pathOf } from './client';

const VISITORS = 50;
const ROUNDS = 3;
const ROUND_TIME = 5 * SECOND;
const PAUSE_MS = 50;

type Times = Record<'front' | 'health', number[]>;

async function sample({ member, visitor }: Client, times: Times): Promise<void> {
  for (const until = Date.now() + ROUND_TIME; Date.now() < until; await sleep(PAUSE_MS)) {
    times.front.push(await member('/'));
    times.health.push(await visitor('/api/health'));
  }
}

/** Each visitor asks again as soon as it is answered, and all hang up at the end. Gives how many were answered. */
async function amidCrowd({ visitor }: Client, call: Call, work: () => Promise<void>): Promise<number> {
  const hangUps = Array.from({ length: VISITORS }, () => new AbortController());
  let answered = 0;
  const visitors = hangUps.map(async ({ signal }) => {
    try {
      for (; ; answered += 1) await visitor(call, signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  });
  await Promise.all([...visitors, work().finally(() => hangUps.forEach((hangUp) => hangUp.abort()))]);
  return answered;
}

export async function measureCrowd(client: Client, calls: Call[]): Promise<void> {
  for (const call of calls) {
    const usual: Times = { front: [], health: [] };
    const crowded: Times = { front: [], health: [] };
    const afterHangUp: number[] = [];
    let answered = 0;
    for (let round = 0; round < ROUNDS; round += 1) {
      await sample(client, usual);
      answered += await amidCrowd(client, call, () => sample(client, crowded));
      afterHangUp.push(await client.visitor('/api/v1/articles?limit=1'));
    }
    const front = (measure: (times: number[]) => number) =>
      compared(measure(crowded.front), measure(usual.front), 'ms');
    report(`${VISITORS} visitors on ${pathOf(call).replace(/\?.*/, '')}`, `${answered} answered`);
    report('  health, at worst', `${Math.round(Math.max(...crowded.health))} ms`, '1,000 ms');
    report("  a member's front page, mean", front(mean), '3 times');
    report(
      "  a member's front page, p95",
      front((times) => percentile(times, 0.95)),
      '3 times',
    );
    report('  the next visitor once all hang up, at worst', `${Math.round(Math.max(...afterHangUp))} ms`);
  }
}
