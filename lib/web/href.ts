/** A path with a query, less the parameters that are empty. */
export function hrefWith(path: string, query: Partial<Record<string, string | number | null>>): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined || value === null || value === '' ? [] : [[name, String(value)]],
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path || '?';
}

/** Enough of a quote to find it again, and short enough for an address. */
const QUOTE_IN_ADDRESS = 500;

/** An article, opened at a quote in the revision that it came from. */
export function quoteHref({
  articleId,
  revisionId,
  quote,
}: {
  articleId: string;
  revisionId: string;
  quote: string;
}): string {
  return `${hrefWith(`/articles/${articleId}`, { revision: revisionId, quote: [...quote].slice(0, QUOTE_IN_ADDRESS).join('') })}#quote`;
}

const ENTITY_PATHS: Record<string, string> = { model: 'capabilities', organisation: 'labs', name: 'names' };

export const entityHref = ({ id, kind }: { id: string; kind: string }): string => `/${ENTITY_PATHS[kind]}/${id}`;

/** The id that ends a page's address, or an id by itself. */
export const idInAddress = (address: string): string | undefined => /([0-9a-z]+)\/?(?:[?#].*)?$/.exec(address)?.[1];
