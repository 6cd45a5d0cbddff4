export interface FoundLicense {
  /** The SPDX id, where there is one. */
  id: string;
  start: number;
  end: number;
}

const LICENSE = String.raw`[ -]licen[sc]e`;
const VERSION = String.raw`(?:${LICENSE})?,?[ -]?\(?(?:version |v\.? ?)?`;
const CC_TERM = String.raw`BY|Attribution|NC|Non-?Commercial|SA|Share-?Alike|ND|No-?Deriv(?:ative)?s`;

function creativeCommons(written: string): string {
  const version = /\d\.\d/.exec(written)?.[0];
  const terms = [
    /\bNC\b|commercial/i.test(written) && 'NC',
    /\bSA\b|alike/i.test(written) && 'SA',
    /\bND\b|deriv/i.test(written) && 'ND',
  ];
  return ['CC', 'BY', ...terms, version].filter(Boolean).join('-');
}

function gnu(written: string): string {
  const family = /AGPL|Affero/i.test(written) ? 'AGPL' : /LGPL|Lesser/i.test(written) ? 'LGPL' : 'GPL';
  const version = /\d(?:\.\d)?/.exec(written)?.[0] ?? '';
  return `${family}-${version.padEnd(3, '.0')}${/-(?:only|or-later)$/i.exec(written)?.[0].toLowerCase() ?? ''}`;
}

const KNOWN: [pattern: string, id: string | ((written: string) => string)][] = [
  // A modified licence has other terms, so it must never pass for the one it came from.
  ['modified[ -]MIT', 'Modified MIT'],
  [String.raw`modified[ -]Apache(?:${VERSION}2(?:\.0)?)?`, 'Modified Apache 2.0'],
  [String.raw`Apache(?:${VERSION}2(?:\.0)?|(?=${LICENSE}))`, 'Apache-2.0'],
  ['MIT-0', 'MIT-0'],
  ['MIT(?!-(?:style|like))', 'MIT'],
  [`BSD${VERSION}(?:3|three)(?:[ -]clause)?|(?:3|three)[ -]clause BSD`, 'BSD-3-Clause'],
  [`BSD${VERSION}(?:2|two)(?:[ -]clause)?|(?:2|two)[ -]clause BSD`, 'BSD-2-Clause'],
  [String.raw`(?:CC0|Creative Commons Zero)(?:[ -]1\.0)?`, 'CC0-1.0'],
  [String.raw`(?:CC|Creative Commons)(?:,?[ -](?:${CC_TERM})){1,4}(?:${VERSION}\d\.\d)?`, creativeCommons],
  [
    String.raw`(?:GNU )?(?:[AL]?GPL|(?:Affero |Lesser )?General Public|Affero GPL)${VERSION}[23](?:\.[01])?(?:-only|-or-later)?`,
    gnu,
  ],
  [String.raw`(?:MPL|Mozilla Public)${VERSION}2(?:\.0)?`, 'MPL-2.0'],
  ['Unlicense', 'Unlicense'],
];
const ANY_KNOWN = new RegExp(String.raw`\b(?:${KNOWN.map(([pattern]) => `(${pattern})`).join('|')})(?!\w|\.\d)`, 'gi');

/** The well-known licences that a text names. */
export function licensesIn(text: string): FoundLicense[] {
  return Array.from(text.matchAll(ANY_KNOWN), (match) => {
    const id = KNOWN.find((_, index) => match[index + 1])?.[1] ?? match[0];
    return { id: typeof id === 'string' ? id : id(match[0]), start: match.index, end: match.index + match[0].length };
  });
}
