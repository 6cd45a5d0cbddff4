import { readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '@/lib/core/package-root';
import { SECOND } from '@/lib/core/time';
import type { Metrics } from '@/lib/upkeep/metrics';
import { pathOf } from './limit-requests';

type RoutesManifest = Record<'staticRoutes' | 'dynamicRoutes', { page: string; regex: string }[]>;

/** The routes of the built site, such as "/join/[secret]", in the order in which Next tries them. */
function readRoutes(): { name: string; pattern: RegExp }[] {
  const manifest: RoutesManifest = JSON.parse(readFileSync(join(PACKAGE_ROOT, '.next/routes-manifest.json'), 'utf8'));
  return [...manifest.staticRoutes, ...manifest.dynamicRoutes].map(({ page, regex }) => ({
    name: page,
    pattern: new RegExp(regex),
  }));
}

/** Times each request under the name of its route, since a path may hold a secret or anything that a stranger typed. */
export function withTiming(metrics: Metrics, site: RequestListener): RequestListener {
  const routes = readRoutes();
  return (request, response) => {
    const began = performance.now();
    const path = pathOf(request);
    const route = routes.find(({ pattern }) => pattern.test(path))?.name ?? 'other';
    response.once('close', () => {
      // A caller that hung up before any reply was given no status.
      if (response.headersSent) metrics.timeRequest(route, response.statusCode, (performance.now() - began) / SECOND);
    });
    site(request, response);
  };
}
