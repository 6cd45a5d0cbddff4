import { buildCommand, install } from './steps.js';

install();
buildCommand();
process.argv.splice(2, 0, 'serve', '--dev');
await import('../dist/broadsheet.js');
