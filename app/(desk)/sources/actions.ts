'use server';

import { redirect } from 'next/navigation';
import { z } from 'zod';
import { crawlSource } from '@/lib/ingest/crawl-source';
import { previewSource } from '@/lib/ingest/preview-source';
import { removeSource, updateSource } from '@/lib/sources/manage-sources';
import { newSource, visibility } from '@/lib/sources/source-schema';
import { STARTER_SOURCES } from '@/lib/sources/starter-sources';
import { plural } from '@/lib/text/strings';
import { addByHand } from '@/lib/upkeep/add-by-hand';
import { dismissClosedSources } from '@/lib/upkeep/close-keyed-sources';
import { followNow, followSources } from '@/lib/upkeep/intake';
import { action } from '@/lib/web/action';
import { sourceForm } from '@/lib/web/source-form';

const one = z.object({ id: z.string() });

export const followStarters = action(
  'admin',
  z.object({ urls: z.array(z.string(), 'Tick at least one source.') }),
  async ({ runtime, input }) => {
    await followSources(
      runtime,
      STARTER_SOURCES.filter(({ url }) => input.urls.includes(url)).map(({ caution: _, ...source }) => source),
      { leaveKnown: true },
    );
    redirect('/');
  },
);

export const previewOrFollow = action(
  'admin',
  newSource.extend({ follow: z.string().optional() }),
  async ({ runtime, input: { follow, ...source } }) => {
    if (!follow) return { data: await previewSource(runtime, source), keepPage: true };
    // The form sends its first kind unless another is chosen, which must not change a source that is already followed.
    const id = await followNow(runtime, { ...source, kind: source.kind === 'publication' ? undefined : source.kind });
    redirect(`/sources/${id}`);
  },
);

export const addArticle = action(
  'admin',
  z.object({ url: z.string(), title: z.string(), text: z.string(), visibility: visibility.default('members') }),
  async ({ runtime, input }) => {
    redirect(`/articles/${(await addByHand(runtime, input)).articleId}`);
  },
);

export const saveSource = action('admin', sourceForm, async ({ runtime, input: { id, settings } }) => {
  const { visibility } = await updateSource(runtime, id, settings);
  if (settings.visibility === 'public' && visibility === 'members')
    return { message: 'Saved, and it is now for members only, since it is read with a secret.' };
  return { message: 'Saved. A change of trust reaches its stored articles in the background.' };
});

export const pauseSource = action(
  'admin',
  one.extend({ paused: z.stringbool() }),
  async ({ runtime, input: { id, paused } }) => void (await updateSource(runtime, id, { paused })),
);

export const crawlNow = action('admin', one, async ({ runtime, input }) => ({
  message: `${plural((await crawlSource(runtime, input.id)).created, 'new article')}.`,
}));

export const stopFollowing = action('admin', one, async ({ runtime, input }) => {
  await removeSource(runtime.db, input.id);
  redirect('/sources');
});

export const dismissClosed = action('admin', z.object({}), ({ runtime }) => dismissClosedSources(runtime.db));
