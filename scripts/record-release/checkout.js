import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { ROOT } from '../steps.js';

export const git = (args, input) => execFileSync('git', args, { cwd: ROOT, input, encoding: 'utf8' }).trim();

/** Puts the files of a commit in a new folder. Installing also builds. */
export function buildCheckout(commit, folder) {
  mkdirSync(folder);
  git(['archive', '--output', `${folder}.tar`, commit]);
  execFileSync('tar', ['-xf', `${folder}.tar`, '-C', folder]);
  execFileSync('npm', ['ci', '--no-audit', '--no-fund', '--loglevel=error'], { cwd: folder, stdio: 'inherit' });
  return folder;
}

/** A recording made with other code would be evidence of nothing. */
export function requireCheckoutOf(commit, folder) {
  const files = git(['ls-tree', '-r', commit])
    .split('\n')
    .map((line) => /(?<hash>\w+)\t(?<path>.+)/.exec(line).groups);
  const hashes = git(['hash-object', '--stdin-paths'], files.map(({ path }) => `${folder}/${path}\n`).join(''));
  const found = hashes.split('\n');
  const changed = files.find(({ hash }, index) => hash !== found[index]);
  if (changed) throw new Error(`${folder} is not a checkout of ${commit}: ${changed.path} differs.`);
}
