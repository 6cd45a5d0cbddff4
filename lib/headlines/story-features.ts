import { capitalsMarkNames, namesIn } from '@/lib/text/names';
import { termsOf } from '@/lib/text/terms';
import { fingerprintOf } from './story-fingerprint';

/** What clustering keeps of an article. Each list is one string, parted by spaces, to stay small and quick to load. */
export type StoryFeatures = {
  /** The terms of the title. */
  title: string;
  /** The further terms of the opening. */
  lead: string;
  /** Those of both that are written as names. */
  names: string;
  /** The names, less their versions, of the products that the title is about: "heron" for "Heron 2". */
  products: string;
  /** Hashes by which a copy of the text is known. */
  fingerprint: string;
};

const MAX_TITLE_LENGTH = 300;
/** News says what happened in its first two or three sentences; the background after them is shared by other events. */
const OPENING_LENGTH = 450;
// With the fingerprint, these keep an article's features to about a kilobyte.
const MAX_BYTES = { title: 200, lead: 400, names: 160, products: 60 };

function listOf(terms: Iterable<string>, maxBytes: number): string {
  let bytes = 0;
  return [...terms].filter((term) => (bytes += Buffer.byteLength(term) + 1) <= maxBytes).join(' ');
}

const nameTerms = (text: string): string[] => (capitalsMarkNames(text) ? namesIn(text).map(({ term }) => term) : []);

const VERSIONED = /(?<![\p{L}\p{N}])(\p{Lu}\p{L}{1,30})[ -]\d{1,2}(?:\.\d{1,2})?(?![\d,%]| [mb]illion)/gu;

/** The opening must repeat it, which tells "Heron 2" from a headline's "Hires 2". */
function productsIn(headline: string, opening: string): string[] {
  return [...headline.matchAll(VERSIONED)]
    .filter(([whole]) => opening.includes(whole))
    .flatMap(([, name = '']) => termsOf(name));
}

export function storyFeatures(title: string, text: string): StoryFeatures {
  const headline = title.slice(0, MAX_TITLE_LENGTH);
  const opening = text.trimStart().slice(0, OPENING_LENGTH);
  const titleTerms = new Set(termsOf(headline));
  const leadTerms = new Set(termsOf(opening).filter((term) => !titleTerms.has(term)));
  return {
    title: listOf(titleTerms, MAX_BYTES.title),
    lead: listOf(leadTerms, MAX_BYTES.lead),
    names: listOf(new Set([...nameTerms(headline), ...nameTerms(opening)]), MAX_BYTES.names),
    products: listOf(productsIn(headline, opening), MAX_BYTES.products),
    fingerprint: fingerprintOf(headline, text),
  };
}
