const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const COUNTRY_CODES = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
/** The United Nations number the continents and their parts up to this. */
const LAST_AREA_CODE = 419;
const AREA_CODES = Array.from({ length: LAST_AREA_CODE }, (_, place) => String(place + 1).padStart(3, '0'));

let regions: Set<string | undefined> | undefined;

function namesOfRegions(style: 'long' | 'short'): (string | undefined)[] {
  const names = new Intl.DisplayNames('en', { type: 'region', style, fallback: 'none' });
  return [...COUNTRY_CODES, ...AREA_CODES].map((code) => names.of(code));
}

/** A country or a continent. A source implies one by naming a place in it, which only a model can tell. */
export function isRegion(name: string): boolean {
  regions ??= new Set([...namesOfRegions('long'), ...namesOfRegions('short')]);
  return regions.has(name);
}
