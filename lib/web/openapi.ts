import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { groupBy } from '@/lib/core/collections';
import type { RouteHandler, RouteSpec } from './api-route';
import { problemShape } from './api-shapes';

export type RouteModule = Partial<Record<'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE', RouteHandler>>;

export interface Operation extends RouteSpec {
  method: string;
  path: string;
}

export function operationsOf(routes: Record<string, RouteModule>): Operation[] {
  return Object.entries(routes).flatMap(([path, module]) =>
    Object.entries(module).map(([method, { spec }]) => ({ method, path, ...spec })),
  );
}

function jsonSchema(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return rest;
}

const json = (schema: z.ZodType) => ({ 'application/json': { schema: jsonSchema(schema) } });

function parametersOf({ path, query }: Operation): object[] {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const { properties = {}, required = [] } = query ? jsonSchema(query) : {};
  return [
    ...inPath,
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      schema,
    })),
  ];
}

function describe(operation: Operation): object {
  const { method, path, access, summary, body, upload, gives, status = 200 } = operation;
  const takes = body ? json(body) : upload && Object.fromEntries(upload.map((type) => [type, {}]));
  return {
    operationId: method.toLowerCase() + path.replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase()),
    summary,
    description: `Who may call it: ${access}.`,
    security: access === 'anyone' ? [{}, { token: [] }] : [{ token: [] }],
    parameters: parametersOf(operation),
    requestBody: takes && { required: true, content: takes },
    responses: {
      [status]: {
        description: STATUS_CODES[status],
        content: typeof gives === 'string' ? { [gives]: {} } : gives && json(gives),
      },
      default: {
        description: 'A problem (RFC 9457)',
        content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
      },
    },
  };
}

/** OpenAPI 3.1, from the same schemas that the routes parse with. */
export function openApiDocument(routes: Record<string, RouteModule>): object {
  const paths = [...groupBy(operationsOf(routes), ({ path }) => path)].map(([path, operations]) => [
    path,
    Object.fromEntries(operations.map((operation) => [operation.method.toLowerCase(), describe(operation)])),
  ]);
  return {
    openapi: '3.1.0',
    info: { title: 'Broadsheet', version: '1' },
    servers: [{ url: '/api/v1' }],
    paths: Object.fromEntries(paths),
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { Problem: jsonSchema(problemShape) },
    },
  };
}
