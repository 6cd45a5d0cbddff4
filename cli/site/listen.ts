import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { BroadsheetError } from '@/lib/core/errors';
import type { Settings } from '@/lib/core/settings';
import { MINUTE, SECOND } from '@/lib/core/time';

export interface Listener {
  http: Server;
  /** Requests wait until this is called. */
  open(site: RequestListener): void;
  close(): Promise<void>;
}

const GRACE_MS = 3 * SECOND;

/** Takes the port before anything slow happens, so that a busy one is reported at once. */
export async function listen({ PORT, BROADSHEET_HOST: host }: Settings): Promise<Listener> {
  let open: Listener['open'] = () => {};
  const site = new Promise<RequestListener>((done) => (open = done));
  // An import's body is read only as fast as it is stored. Proxies keep idle connections for a minute.
  const http = createServer({ requestTimeout: 60 * MINUTE, keepAliveTimeout: 65 * SECOND }, async (request, response) =>
    (await site)(request, response),
  );
  await once(http.listen(PORT, host), 'listening').catch((cause: NodeJS.ErrnoException) => {
    const why =
      cause.code === 'EADDRINUSE'
        ? `Port ${PORT} is in use. Stop the program that has it, or set PORT to another.`
        : `Cannot listen on ${host}:${PORT} (${cause.code}). Check BROADSHEET_HOST and PORT.`;
    throw new BroadsheetError('bad_setting', why, { cause });
  });
  async function close(): Promise<void> {
    const impatience = setTimeout(() => http.closeAllConnections(), GRACE_MS);
    await new Promise((done) => http.close(done));
    clearTimeout(impatience);
  }
  return { http, open, close };
}
