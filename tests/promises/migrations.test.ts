import { expect, it } from 'vitest';
import { readMigrations } from '../../scripts/record-release/migrations.js';
import { ROOT } from '../../scripts/steps.js';
import { RELEASES } from './releases';

it.each(RELEASES)('has the migrations of release $name unedited, and before all others', ({ stored }) => {
  const released = Object.entries(stored.migrations);
  expect(Object.entries(readMigrations(ROOT)).slice(0, released.length)).toEqual(released);
});
