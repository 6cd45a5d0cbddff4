import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { verifyArchive } from '@/lib/archive/verify-archive';
import { PACKAGE_ROOT } from '@/lib/core/package-root';
import { DAY, fromNow } from '@/lib/core/time';
import { backUpDaily } from '@/lib/upkeep/backup/daily-backup';
import { backupFolder, dailyBackups } from '@/lib/upkeep/backup/daily-files';
import { notesFolder, readErasureNotes } from '@/lib/upkeep/backup/erasure-notes';
import { newStore, openDesk, signedIn } from '../support/desk';
import { columnsHolding } from '../support/search-everywhere';

const WORD = 'zarnwick';
const FERRY = { url: 'https://quay.example/ferry', title: 'Ferry', text: 'The ferry runs again.', publisher: 'Quay' };
const LETTERS = Array.from({ length: 25 }, (_, n) => ({
  url: `https://post.example/${n}`,
  title: `Letter ${n}`,
  text: `Letter ${n} names ${WORD}.`,
  publisher: 'Post',
}));
const SERVER = join(PACKAGE_ROOT, '.bench/killed-server.js');

beforeAll(() =>
  build({
    entryPoints: [join(import.meta.dirname, 'killed-server.ts')],
    outfile: SERVER,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  }),
);

/** Kills a server at this step of erasing the letters' source, and gives the desk as it starts again. */
async function restartedAfter(step, { backedUp = false } = {}) {
  const { env, remove } = await newStore(backedUp ? { postgres: false } : {});
  onTestFinished(remove);
  const before = await openDesk(env, { postgres: false });
  const admin = await signedIn(before, 'admin');
  await before.import([...LETTERS, FERRY].map((item) => ({ ...item, visibility: 'public' })));
  const { sourceId } = await before.db.article.findFirstOrThrow({ where: { url: LETTERS[0].url } });
  await before.db.source.updateMany({ data: { createdAt: fromNow(-DAY) } });
  if (backedUp) await backUpDaily(before);
  await before.close();

  const server = spawn(process.execPath, ['--liftoff-only', SERVER, step, sourceId, admin.id], {
    env,
    stdio: 'inherit',
  });
  expect(await once(server, 'exit')).toEqual([null, 'SIGKILL']);
  const desk = await openDesk(env, { postgres: false, workers: false });
  onTestFinished(desk.close);
  return desk;
}

it.each(['ordered', 'noted', 'half erased', 'erased'])(
  'shows nobody any of a source whose erasure was killed once %s',
  async (step) => {
    const desk = await restartedAfter(step);
    for (const db of [desk.db, desk.visitorsDb])
      expect(await db.article.findMany({ select: { url: true } })).toEqual([{ url: FERRY.url }]);
    expect(await columnsHolding(desk, WORD)).toEqual([]);
    expect(await verifyArchive(desk.db)).toMatchObject({ erased: LETTERS.length, faults: [] });

    await backUpDaily(desk);
    const noted = (await readErasureNotes(notesFolder(desk.settings))).flatMap(({ targets }) => targets);
    expect(noted).toHaveLength(LETTERS.length + 1);
  },
);

it('finishes rewriting a backup after being killed in it, and leaves nothing behind', async () => {
  const desk = await restartedAfter('rewriting a backup', { backedUp: true });
  const [{ path }] = dailyBackups(desk.settings);
  await backUpDaily(desk);
  const text = gunzipSync(readFileSync(path)).toString();
  expect([text.includes(WORD), text.includes(FERRY.text)]).toEqual([false, true]);
  expect(readdirSync(backupFolder(desk.settings))).toHaveLength(2);
});
