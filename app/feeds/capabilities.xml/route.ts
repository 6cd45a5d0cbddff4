import { listedChanges } from '@/lib/capabilities/change-entries';
import { composed } from '@/lib/trust/sanitize-content';
import { apiRoute } from '@/lib/web/api-route';
import { atomResponse } from '@/lib/web/atom';

export const GET = apiRoute(
  { access: 'anyone', summary: 'Recent changes to the table of models', gives: 'application/atom+xml' },
  async ({ runtime }) => {
    const entries = (await listedChanges(runtime.db, { limit: 50 })).map(
      ({ id, at, title, words, path, evidence }) => ({
        id,
        title: composed`${title} · ${words}`,
        summary: evidence ? composed`“${evidence.quote}”` : words,
        credit: evidence?.publisher,
        path,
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
