import { buildCommand, buildSite, install } from './steps.js';

install();
await buildCommand();
await buildSite();
process.argv.splice(2, 0, 'serve');
await import('../dist/broadsheet.js');
