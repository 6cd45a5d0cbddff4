import { buildCommand, buildSite } from './steps.js';

await buildCommand();
await buildSite();
