import { sortBy, uniqBy } from 'es-toolkit';
import { introductionOf } from '@/lib/entities/introductions';
import { isHearsay, isPlainAssertion } from '@/lib/grounding/stance';
import type { Name } from '@/lib/text/names/read-names';
import { type Claim, FIELDS, MAX_LENGTHS } from '../fields';
import type { ArticleLine } from './layout/passages';
import { type TypedValue, typedValuesIn } from './values/typed-values';

/** A line with the models that it names. */
export interface NamingLine extends ArticleLine {
  models: Name[];
}

/** One value of a sentence, with a claim for each model that it may belong to. */
export interface Pairing<Stated = Claim> {
  /** What the entailment model reads as true. */
  premise: string;
  written: string;
  /** The nearest model first. */
  options: Stated[];
  /** The sentence names one model and then asserts one value, so it can be read without the entailment model. */
  isPlain: boolean;
}

/** Each costs a call of the entailment model. */
const MODELS_TRIED = 2;
/** A sentence with more names or values is a list of data. */
const MAX_PER_SENTENCE = 12;

/** A phone, too, has a version, a maker and a release date, so these are asked only about a known model. */
const needsKnownModel = ({ field }: TypedValue): boolean => ['text', 'date', 'boolean'].includes(FIELDS[field].kind);

/** A maker is found by the name that it stands beside, so it has only that one to belong to. */
function makersIn({ text, models }: NamingLine): (TypedValue & { owner: Name })[] {
  return models.flatMap((owner) => {
    const { maker } = introductionOf(text, owner);
    const { start, end } = owner;
    return maker ? { field: 'developer', value: maker, written: maker, qualifier: '', start, end, owner } : [];
  });
}

function quoteFor({ quote }: ArticleLine, { start }: TypedValue): string {
  if (quote.length <= MAX_LENGTHS.quote) return quote;
  const from = Math.max(0, start - MAX_LENGTHS.quote / 2);
  const window = quote.slice(from, from + MAX_LENGTHS.quote);
  const isCutShort = from + window.length < quote.length;
  return window.slice(from > 0 ? window.indexOf(' ') + 1 : 0, isCutShort ? window.lastIndexOf(' ') : undefined);
}

function nearestFirst(models: Name[], { start, end }: TypedValue): Name[] {
  return sortBy(models, [(model) => Math.max(model.start - end, start - model.end)]);
}

/** A sentence that names no model is read after `earlier`, and paired with the first model of that line. */
export function pairValues(sentence: NamingLine, earlier?: NamingLine): Pairing[] {
  const { text, models } = sentence;
  if (models.length > MAX_PER_SENTENCE || text.endsWith('?') || isHearsay(text)) return [];
  const values: (TypedValue & { owner?: Name })[] = [...typedValuesIn(text, models), ...makersIn(sentence)];
  if (values.length > MAX_PER_SENTENCE) return [];
  const [first, second] = uniqBy(models, ({ key }) => key);
  const leansBack = models.length === 0 && earlier;
  return values.map((found) => {
    const { field, value, qualifier, written, owner } = found;
    const near = owner ? [owner] : leansBack ? earlier.models.slice(0, 1) : nearestFirst(models, found);
    const tried = uniqBy(near, ({ key }) => key).filter(({ known }) => known ?? !needsKnownModel(found));
    const quote = quoteFor(sentence, found);
    const followsOneName = first !== undefined && !second && first.start <= found.start;
    return {
      premise: leansBack ? `${earlier.text.replace(/[^.!?:]$/, '$&.')} ${text}` : text,
      written,
      options: tried.slice(0, MODELS_TRIED).map(({ name }) => ({ model: name, field, qualifier, value, quote })),
      isPlain: followsOneName && values.length === 1 && !found.isGuess && isPlainAssertion(text),
    };
  });
}
