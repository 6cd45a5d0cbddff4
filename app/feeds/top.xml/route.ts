import { bylineOf } from '@/lib/articles/byline';
import { firstReports } from '@/lib/headlines/stories';
import { frontPage } from '@/lib/reading/front-page';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { apiRoute } from '@/lib/web/api-route';
import { atomResponse } from '@/lib/web/atom';

const STORIES = 30;

export const GET = apiRoute(
  { access: 'anyone', summary: "The front page's top stories", gives: 'application/atom+xml' },
  async ({ runtime }) => {
    const { stories } = await frontPage(runtime.db, null, { view: 'list' }, { size: STORIES, offset: 0 });
    const entries = stories.map((story) => ({
      id: story.id,
      title: withoutMarkers(story.title),
      summary: withoutMarkers(story.lead.excerpt),
      credit: firstReports(story).map(bylineOf).join(', '),
      path: `/stories/${story.id}`,
      updated: story.at,
    }));
    return atomResponse(runtime.settings, { title: 'Broadsheet: top stories', path: '/feeds/top.xml', entries });
  },
);
