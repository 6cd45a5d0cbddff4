// Shows that each guarantee has a test that fails without it. A defence is removed in memory only: no file changes.
import { startVitest } from 'vitest/node';
import configure from '../vitest.config.js';

/** The guarantee, its file, the defence, what replaces it, and the tests that must then fail. */
const REMOVALS = [
  [1, 'lib/guard/prompt.ts', 'neutralizeMarkers(lines', 'String(lines', 'tests/guard/attacks'],
  [
    2,
    'lib/guard/prompt-guard.ts',
    'maxRetries: 0,',
    'maxRetries: 0, tools: { fetch: { inputSchema: z.object({}) } },',
    'tests/guard/attacks',
  ],
  [3, 'lib/guard/check-output.ts', 'schema.safeParse(parsed)', '{ success: true, data: parsed }', 'tests/notes'],
  [
    4,
    'app/(desk)/review/actions.ts',
    "action('reviewer', decisionForm",
    "action('anyone', decisionForm",
    'tests/web/access',
  ],
  [
    5,
    'lib/writing/check-draft-statement.ts',
    'if (!checked.ok) return null;',
    "if (!checked.ok) return { text: draft.text, support: cited.map((passage) => ({ passage, quote: passage.text })), by: 'words' };",
    'tests/guard/attacks',
  ],
  [6, 'lib/guard/prompt-guard.ts', 'await finish({ ...end, inputTokens, outputTokens });', '', 'tests/guard/attacks'],
  [
    7,
    'lib/headlines/stories.ts',
    /title: lead.title,\s+score,/,
    'title: lead.title, score: note ? score * 2 : score,',
    'tests/notes',
  ],
  [
    8,
    'lib/sources/trust-policy.ts',
    "if (source.kind === 'publication') return",
    "if (source.kind === 'publication') return 'owner' ??",
    'tests/guard/attacks',
  ],
  [
    9,
    'lib/archive/raw-archive.ts',
    'asBuffer(entry.content)',
    'Buffer.from(Buffer.from(entry.content).toString().trim())',
    'tests/archive/raw-archive',
  ],
];

const { resolve, test } = configure({ mode: 'test' });
// A plugin that is given here reaches the root project alone, so the tests run in that one.
const inRootProject = { ...test, projects: undefined, config: false };

const verdicts = [];
for (const [guarantee, file, defence, replacement, tests] of REMOVALS) {
  let removed = false;
  function transform(code, id) {
    if (!id.endsWith(file) || code.replace(defence, '') === code) return null;
    removed = true;
    return code.replace(defence, replacement);
  }
  const vitest = await startVitest(
    'test',
    [tests],
    { ...inRootProject, watch: false, bail: 1, reporters: [{}] },
    { resolve, plugins: [{ name: 'remove-defence', enforce: 'pre', transform }] },
  );
  const [failed] = vitest.state.getTestModules().flatMap((module) => [...module.children.allTests('failed')]);
  await vitest.close();
  verdicts.push(removed && failed);
  console.log(
    `${guarantee}: ${!removed ? `THE DEFENCE WAS NOT FOUND in ${file}` : failed ? `caught by "${failed.name}"` : 'NO TEST FAILED'}`,
  );
}
process.exit(verdicts.every(Boolean) ? 0 : 1);
