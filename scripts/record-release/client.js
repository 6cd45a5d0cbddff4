import { setTimeout as sleep } from 'node:timers/promises';

const cookiesOf = ({ headers }) =>
  headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ');

/** Calls a running desk as one of `accounts`: with their token as a program would, or signed in as a browser would. */
export function clientOf(url, accounts) {
  const sessions = {};

  /** Gives the session's cookie, or null if they are refused. */
  async function signIn({ email, password }) {
    const csrf = await fetch(`${url}/api/auth/csrf`);
    const reply = await fetch(`${url}/api/auth/callback/credentials`, {
      method: 'POST',
      headers: { cookie: cookiesOf(csrf) },
      body: new URLSearchParams({ ...(await csrf.json()), email, password }),
      redirect: 'manual',
    });
    return cookiesOf(reply).includes('session-token') ? cookiesOf(reply) : null;
  }

  async function browse(as, path, { headers, ...options } = {}) {
    const session = as === 'visitor' ? {} : { cookie: await (sessions[as] ??= signIn(accounts[as])) };
    return fetch(url + path, { ...options, headers: { ...session, ...headers } });
  }

  /** `route` is a method and a path, such as "GET /api/health". */
  function request(as, route, body) {
    const [method, path] = route.split(' ');
    const token = as === 'visitor' ? {} : { authorization: `Bearer ${accounts[as].token}` };
    return fetch(url + path, { method, body: JSON.stringify(body), headers: token });
  }

  async function api(method, path, body) {
    const reply = await request('admin', `${method} /api/v1${path}`, body);
    if (!reply.ok) throw new Error(`${method} ${path} gave ${reply.status}: ${await reply.text()}`);
    return reply.status === 204 ? null : reply.json();
  }

  async function settle() {
    while ((await api('GET', '/status')).pendingJobs > 0) await sleep(100);
  }

  return { url, signIn, browse, request, api, settle };
}
