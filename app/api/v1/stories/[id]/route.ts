import { NO_MUTES } from '@/lib/reading/mutes';
import { readStory, storyForApi } from '@/lib/reading/read-story';
import { apiRoute } from '@/lib/web/api-route';
import { storyShape } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  { access: 'anyone', summary: 'A story, with what its page shows', gives: storyShape },
  async ({ runtime: { db }, params }) => storyForApi(db, await readStory(db, params.id, NO_MUTES)),
);
