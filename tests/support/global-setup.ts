import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadSettings } from '@/lib/core/settings';
import { createRuntime } from '@/lib/runtime/create-runtime';
import { buildCommand } from '../../scripts/steps.js';

/** Builds the workers, and makes one migrated store for the tests to copy, since a new one takes seconds. */
export default async function setUp(project) {
  buildCommand();
  const template = mkdtempSync(join(tmpdir(), 'broadsheet-template-'));
  await (await createRuntime(loadSettings({ BROADSHEET_DATA_DIR: template }, ''), 'command')).close();
  project.provide('templateStore', template);
  return () => rmSync(template, { recursive: true, force: true });
}
