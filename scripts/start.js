import { buildCommand, buildSite, install } from './steps.js';

install();
buildCommand();
buildSite();
process.argv.splice(2, 0, 'serve');
await import('../dist/broadsheet.js');
