/** The entries under a heading of a command's help, each as its term and its description. */
function entriesOf(help, heading) {
  const [, section = ''] = new RegExp(`^${heading}:\\n((?: .*\\n?)+)`, 'm').exec(help) ?? [];
  return section
    .split(/^ {2}(?=\S)/m)
    .slice(1)
    .map((entry) => entry.trim().split(/\s{2,}/))
    .map(([term, ...words]) => [term, words.join(' ')]);
}

/** Arguments are known by their place, so their names are left out: "<>" is required, and "[...]" any number. */
const unnamed = (usage) => usage.replace(/[\w-]+(?=(\.\.\.)?[>\]])/g, '');

/** Each command's arguments and flags, read from its help. */
export async function readCommands(run, words = []) {
  const help = await run([...words, '--help']);
  const inner = entriesOf(help, 'Commands')
    .map(([term]) => term.split(/[ |]/)[0])
    .filter((name) => name !== 'help');
  if (inner.length > 0)
    return Object.assign({}, ...(await Promise.all(inner.map((name) => readCommands(run, [...words, name])))));

  const flags = entriesOf(help, 'Options').flatMap(([term, description]) => {
    const takes = /[<[].*/.exec(term)?.[0] ?? '';
    const fallback = /default: "?(.*?)"?\)/.exec(description)?.[1];
    return term.match(/(?<![\w<[-])--?[\w-]+/g).map((flag) => [flag, { takes: unnamed(takes), default: fallback }]);
  });
  const usage = help.split('\n')[0].replace('[options]', '');
  return { [words.join(' ')]: { arguments: unnamed(usage).match(/[<[]\S+/g) ?? [], flags: Object.fromEntries(flags) } };
}
