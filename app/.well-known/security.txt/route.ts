import { BroadsheetError } from '@/lib/core/errors';
import { siteUrl } from '@/lib/core/settings';
import { DAY, fromNow } from '@/lib/core/time';
import { apiRoute } from '@/lib/web/api-route';

export const GET = apiRoute(
  { access: 'everyone', summary: 'Where to report a fault (RFC 9116)', gives: 'text/plain' },
  async ({ runtime: { settings } }) => {
    const contact = settings.BROADSHEET_SECURITY_CONTACT;
    if (!contact) throw new BroadsheetError('not_found', 'No security contact is set.');
    const lines = [
      `Contact: ${/^https?:/i.test(contact) ? '' : 'mailto:'}${contact}`,
      `Expires: ${fromNow(90 * DAY).toISOString()}`,
      `Policy: ${siteUrl(settings)}/security`,
    ];
    return new Response(`${lines.join('\n')}\n`, { headers: { 'content-type': 'text/plain; charset=utf-8' } });
  },
);
