import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/** Submits the site's forms, by the name of their server action, for what no route can do. Gives the reply's text. */
export function actionsOf(checkout, client) {
  const manifest = JSON.parse(readFileSync(join(checkout, '.next/server/server-reference-manifest.json'), 'utf8'));
  const { encodeReply } = createRequire(join(checkout, 'package.json'))(
    'next/dist/compiled/react-server-dom-webpack/client.edge',
  );

  return async function act(as, name, fields = {}) {
    const [id] = Object.entries(manifest.node).find(([, { exportedName }]) => exportedName === name) ?? [];
    if (!id) throw new Error(`This release has no server action named ${name}.`);
    const form = new FormData();
    for (const [key, value] of Object.entries(fields))
      for (const one of [value].flat()) form.append(Array.isArray(value) ? `${key}[]` : key, one);
    // Next hands an action on to a page that has it.
    const reply = await client.browse(as, '/', {
      method: 'POST',
      headers: { 'next-action': id, origin: client.url },
      body: await encodeReply([{}, form]),
      redirect: 'manual',
    });
    const text = await reply.text();
    const refusal = /^\w+:\{"error":(".*")\}$/m.exec(text)?.[1];
    if (refusal || reply.status >= 400) throw new Error(`The action ${name} failed: ${refusal ?? reply.status}`);
    return text;
  };
}
