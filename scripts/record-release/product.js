import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

/** The built command of a checkout, with only these settings. */
export function productAt(checkout, env) {
  const start = (args, more) =>
    spawn(process.execPath, [join(checkout, 'dist/broadsheet.js'), ...args], {
      env: { ...env, ...more },
      cwd: env.BROADSHEET_DATA_DIR,
    });

  /** Gives what it prints, or throws if it fails. */
  async function run(args, input = '') {
    const child = start(args);
    child.stdin.end(input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    if (code !== 0) throw new Error(`"broadsheet ${args.join(' ')}" failed:\n${stdout}${stderr}`);
    return stdout.trim();
  }

  async function whileServing({ flags = [], settings = {} }, work) {
    const child = start(['serve', ...flags], settings);
    const exited = once(child, 'exit');
    let output = '';
    await new Promise((ready, fail) => {
      for (const stream of [child.stdout, child.stderr])
        stream.on('data', (more) => (output += more).includes('Broadsheet is at') && ready());
      void exited.then(() => fail(new Error(`The server ended: ${output}`)));
    });
    try {
      return await work();
    } finally {
      child.kill();
      await exited;
    }
  }

  return { run, whileServing };
}
