// Each release was held to the one before it, so only the last is compared with today's product.
import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { ROUTES } from '@/app/api/v1/routes';
import { openApiDocument } from '@/lib/web/openapi';
import { readCommands } from '../../scripts/record-release/commands.js';
import { productAt } from '../../scripts/record-release/product.js';
import { ROOT } from '../../scripts/steps.js';
import { narrowedInput, weakenedOutput } from './compare';
import { fieldsOf } from './fields';
import { RELEASES } from './releases';

const countMigrations = ({ stored }) => Object.keys(stored.migrations).length;
const last = RELEASES.toSorted((a, b) => countMigrations(a) - countMigrations(b)).at(-1);
const released = JSON.parse(gunzipSync(readFileSync(last.file('interface.json.gz'))).toString());

function describeOperation({ description, parameters = [], requestBody, responses }) {
  const [status, { content = {} }] = Object.entries(responses).find(([code]) => code !== 'default');
  const query = parameters.filter((parameter) => parameter.in === 'query');
  return {
    role: /Who may call it: (\w+)/.exec(description)[1],
    query: fieldsOf({
      properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
      required: query.filter(({ required }) => required).map(({ name }) => name),
    }),
    takes: Object.keys(requestBody?.content ?? {}),
    body: fieldsOf(requestBody?.content['application/json']?.schema),
    status,
    gives: Object.keys(content),
    response: fieldsOf(content['application/json']?.schema),
  };
}

describe(`a program written against release ${last.name}`, () => {
  const { paths } = JSON.parse(JSON.stringify(openApiDocument(ROUTES)));
  const routes = Object.entries(released.openApi.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method, path]),
  );

  it.each(routes)('can %s %s', (method, path) => {
    expect(paths[path]).toHaveProperty(method);
    const old = describeOperation(released.openApi.paths[path][method]);
    const now = describeOperation(paths[path][method]);
    expect(now).toMatchObject({
      role: old.role,
      status: old.status,
      takes: expect.arrayContaining(old.takes),
      gives: expect.arrayContaining(old.gives),
    });
    expect([...narrowedInput(old.query, now.query), ...narrowedInput(old.body, now.body)]).toEqual([]);
    expect(weakenedOutput(old.response, now.response)).toEqual([]);
  });

  it('can run every command, with its flags and arguments', async () => {
    const commands = await readCommands(productAt(ROOT, { BROADSHEET_DATA_DIR: tmpdir() }).run);
    for (const [name, old] of Object.entries(released.commands)) {
      expect(commands[name]?.flags, name).toMatchObject(old.flags);
      // An argument may become optional, and optional ones may be added.
      const places = commands[name].arguments.map((place, index) =>
        place.startsWith('[') && old.arguments[index]?.startsWith('<') ? `<${place.slice(1, -1)}>` : place,
      );
      const binding = places.filter((place, index) => index < old.arguments.length || place.startsWith('<'));
      expect(binding, name).toEqual(old.arguments);
    }
  });
});
