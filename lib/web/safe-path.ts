/** Where to go after signing in: a path on this site, and the front page for anything else. */
export function safePath(wanted: string | undefined): string {
  const home = 'http://broadsheet.invalid';
  const url = wanted?.startsWith('/') && URL.canParse(wanted, home) ? new URL(wanted, home) : null;
  return url?.origin === home && !url.pathname.startsWith('//') ? url.pathname + url.search + url.hash : '/';
}
