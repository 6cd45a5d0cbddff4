// The size of the package and its dependencies, installed from a tarball. It needs the npm registry.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { report } from './support/measure';

const folder = mkdtempSync(join(tmpdir(), 'broadsheet-bench-'));
execFileSync('npm', ['pack', '--pack-destination', folder], { stdio: 'ignore' });
const [tarball] = readdirSync(folder);
writeFileSync(join(folder, 'package.json'), '{}');
execFileSync('npm', ['install', '--no-audit', `./${tarball}`], { cwd: folder, stdio: 'ignore' });
const megabytes = execFileSync('du', ['-sm', 'node_modules'], { cwd: folder, encoding: 'utf8' });
report('installed, without models', `${Number.parseInt(megabytes)} MB`, '620 MB');
rmSync(folder, { recursive: true });
