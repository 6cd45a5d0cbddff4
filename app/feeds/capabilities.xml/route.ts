import { recentChanges } from '@/lib/capabilities/changes';
import { composed } from '@/lib/trust/sanitize-content';
import { apiRoute } from '@/lib/web/api-route';
import { atomResponse } from '@/lib/web/atom';

export const GET = apiRoute(
  { access: 'anyone', summary: 'Recent changes to the table of models', gives: 'application/atom+xml' },
  async ({ runtime }) => {
    const entries = (await recentChanges(runtime.db, { limit: 50 })).map(
      ({ id, at, model, modelId, words, evidence }) => ({
        id,
        title: composed`${model} · ${words}`,
        summary: evidence ? composed`“${evidence.quote}”` : words,
        credit: evidence?.publisher,
        path: `/capabilities/${modelId}`,
        updated: at,
      }),
    );
    return atomResponse(runtime.settings, {
      title: 'Broadsheet: changes to AI models',
      path: '/feeds/capabilities.xml',
      entries,
    });
  },
);
