import { NO_MUTES } from '@/lib/reading/mutes';
import { storyForApi } from '@/lib/reading/read-story';
import { storyPage } from '@/lib/reading/story-page';
import { apiRoute } from '@/lib/web/api-route';
import { storyShape } from '@/lib/web/api-shapes';

export const GET = apiRoute(
  { access: 'anyone', summary: 'A story, with what its page shows', gives: storyShape },
  async ({ runtime: { db }, params }) => storyForApi(db, await storyPage(db, params.id, NO_MUTES)),
);
