import { BroadsheetError } from '@/lib/core/errors';
import { isTrustTier, normalizeLogin, TRUST_TIERS, type TrustTier } from './tiers';

const LINE_BREAK = /\r\n|[\r\n]/;
const BEFORE_A_SUFFIX = /,(?= ?(?:Inc|Ltd|LLC|LLP|PBC|PLC|Corp|Co|GmbH|S\.A|L\.P|Jr)\b\.?\s*(?:[,;\t]|$))/gi;
const LIST_HEADER = /^(?:names?|logins?|user ?names?|product names?|collaborators?|denylist)$/i;
const ROSTER_HEADER = /^(?:trust[ _-]?)?(?:tier|level|role)$|^trust$/i;
// Enough of a bad line to recognise it by.
const MAX_QUOTED = 60;

/** The filled cells of a line. A spreadsheet quotes a cell that holds a separator. */
function cellsOf(line: string, separators: string): string[] {
  const cells = line.match(new RegExp(`"[^"]*"|[^\\s${separators}][^${separators}]*`, 'g')) ?? [];
  return cells.map((cell) => cell.replace(/^"(.*)"$/, '$1').trim()).filter(Boolean);
}

/** Names parted by lines, commas, semicolons or tabs, without blanks, repeats or a column's heading. */
export function parseNameList(pasted: string): string[] {
  const rows = pasted
    .trim()
    .split(LINE_BREAK)
    .map((line) => cellsOf(line.replace(BEFORE_A_SUFFIX, '\0'), ',;\t').map((cell) => cell.replaceAll('\0', ',')));
  if (rows.length > 1 && LIST_HEADER.test(rows[0]?.join() ?? '')) rows.shift();
  const names = new Map<string, string>();
  for (const cell of rows.flat()) {
    const name = cell.replace(/\s+/g, ' ');
    if (!names.has(name.toLowerCase())) names.set(name.toLowerCase(), name);
  }
  return [...names.values()];
}

/** A login and a tier on each line, parted by `:`, `=`, `,`, `;` or a tab. Throws, naming the line, on anything else. */
export function parseRoster(pasted: string): Record<string, TrustTier> {
  const rows = pasted
    .split(LINE_BREAK)
    .map((line, index) => ({ line: line.trim(), number: index + 1, cells: cellsOf(line, ':=,;\t') }))
    .filter(({ cells }) => cells.length > 0);
  if (ROSTER_HEADER.test(rows[0]?.cells[1] ?? '')) rows.shift();

  const roster = new Map<string, TrustTier>();
  for (const { line, number, cells } of rows) {
    const fault = (problem: string): BroadsheetError =>
      new BroadsheetError('invalid_input', `Line ${number} of the roster ("${line.slice(0, MAX_QUOTED)}") ${problem}`);
    const login = normalizeLogin(cells[0] ?? '');
    const tier = cells[1]?.toLowerCase().replace(/[\s_-]+/g, '-');
    if (!login || cells.length !== 2) throw fault('needs one login and one tier, such as "maintainer: owner".');
    if (!isTrustTier(tier)) throw fault(`names an unknown tier. Use one of: ${TRUST_TIERS.join(', ')}.`);
    if ((roster.get(login) ?? tier) !== tier)
      throw fault('gives a second tier to a login listed above. Keep one of them.');
    roster.set(login, tier);
  }
  return Object.fromEntries(roster);
}
