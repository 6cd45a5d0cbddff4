import type { RequestListener, Server } from 'node:http';
import { PACKAGE_ROOT } from '@/lib/core/package-root';
import { siteUrl, type Settings } from '@/lib/core/settings';
import { ADDRESS_HEADER, addressOf, PATH_HEADER } from '@/lib/web/client-address';
import { watchingForHangUp } from '@/lib/web/hang-up';
import { securityHeaders } from '@/lib/web/security-headers';

/** Next, behind what only the server itself can know or must always send. */
export async function prepareSite(settings: Settings, dev: boolean, httpServer: Server): Promise<RequestListener> {
  // next-auth and React take these from the environment only.
  Object.assign(process.env, {
    NODE_ENV: dev ? 'development' : 'production',
    NEXTAUTH_URL: siteUrl(settings),
  });
  const { default: next } = await import('next');
  const app = next({
    dir: PACKAGE_ROOT,
    dev,
    quiet: !dev,
    httpServer: dev ? httpServer : undefined,
    hostname: settings.BROADSHEET_HOST,
    port: settings.PORT,
  });
  await app.prepare();
  const handle = app.getRequestHandler();

  return (request, response) => {
    // No path or id of ours holds a NUL, and Postgres refuses to be asked about one.
    request.url = request.url?.replaceAll('%00', '%20');
    const headers = securityHeaders(settings, dev);
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    // Next reads the nonce for its scripts from the request's copy of the policy.
    request.headers['content-security-policy'] = headers['content-security-policy'];
    request.headers[ADDRESS_HEADER] = addressOf(request, settings);
    request.headers[PATH_HEADER] = request.url;
    watchingForHangUp(response, () => void handle(request, response));
  };
}
