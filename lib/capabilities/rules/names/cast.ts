import { modelKey } from '../../model-key';
import { around, pattern } from '../finding';
import type { Line, Passage } from '../layout/passages';
import { VARIANT } from '../name-words';
import { candidatesIn, type Mention } from './candidates';

/** The models that an article names. */
export interface Cast {
  /** Full names by key. A short form, such as "Sonnet 4", leads to the full one. */
  names: Map<string, string>;
  /** The keys of those that the article calls an AI model in so many words. */
  described: Set<string>;
}

const MODEL = String.raw`(?:models?|LLMs?|VLM|MoE|system|reasoner|flagship)\b`;
const ADJECTIVES = String.raw`(?:(?:\w{1,20} )?(?:family|series|suite|collection|line) of )?(?:(?!(?:of|for|that|which|in|to|with|behind|on) )[\w.()-]{1,30},? ){0,7}`;
const DESCRIBED_AFTER = pattern`^(?:,| is| are| \(| ?[—–:]) ?(?:an?|our|its|the|\w{1,20}['’]s) ${ADJECTIVES}${MODEL}`;
const DESCRIBED_BEFORE = pattern`\b${MODEL}(?:,|:|,? (?:called|named|dubbed|known as)) $|-parameter $`;
const INTRODUCED = pattern`\b(?:introduc|present|releas|launch|unveil|announc|open-sourc)(?:e|es|ed|s|ing)?:? $|\b(?:dubbed|called|meet) $`;
const HAS_SPECS = pattern`^ (?:(?:language )?models?\b|(?:has|packs|offers|features) (?:an? )?[\d.,]{1,9}[ -]?[kmbt]\w{0,7}[ -](?:total )?(?:param|token|context)|
  costs \$|is priced|is [^,;]{0,40}\d[BM] param)|^['’]s (?:weights|context window)`;
const ACTS_AS_A_FIRM = pattern`^ (?:has |had |also |today )?(?:said|says|claims|told|raised|released|launched|unveiled|announced|published|charges)\b(?! (?:under|on|in)\b)`;
const OF_AI = /\b(?:AI|LLMs?|VLM|MoE|language|reasoning|multimodal|foundation|coding|weights?|parameters?|frontier)\b/i;
const HAS_EDITION = new RegExp(String.raw`[a-z][ -](?:${VARIANT})$|^[A-Z]\w+-(?:${VARIANT.toLowerCase()})$`);
const ONLY_EDITIONS = new RegExp(String.raw`^(?:(?:${VARIANT}|Base|Chat|Dense|Sparse|Code)\b ?)+$`);

function runsOf(words: string[]): string[] {
  const lengths = words.map((_, index) => words.length - index);
  return lengths.flatMap((length) =>
    words.slice(0, words.length - length + 1).map((_, from) => words.slice(from, from + length).join(' ')),
  );
}

/** A heading capitalises every word, so a name there is whichever part of the run the prose has used. */
function knownPart({ name, start }: Mention, { names }: Cast): Mention | undefined {
  const part = runsOf(name.split(' ')).find((run) => names.has(modelKey(run)));
  if (!part) return undefined;
  const from = start + name.indexOf(part);
  return { name: names.get(modelKey(part)) ?? part, start: from, end: from + part.length };
}

export function modelsInHeading(text: string, cast: Cast): Mention[] {
  return candidatesIn(text).flatMap((candidate) => knownPart(candidate, cast) ?? []);
}

export function modelsIn(text: string, { names }: Cast): Mention[] {
  return candidatesIn(text).flatMap((candidate) => {
    const name = names.get(modelKey(candidate.name));
    return name ? { ...candidate, name } : [];
  });
}

/** "Sonnet 4" is short for "Claude Sonnet 4". But a firm's name, or a word that only opens a sentence, is no part of one. */
function joinShortForms({ names }: Cast, firms: Set<string>, attested: Set<string>): void {
  for (const name of [...names.values()]) {
    const [, first = '', rest = ''] =
      /^([^ ]+) ([A-Z]\w{0,20}[ -]?\d.*)/.exec(name) ?? /^(\w+)-([A-Z]\d.*)/.exec(name) ?? [];
    const isPartOfName = !firms.has(first) && (attested.has(name) || !name.includes(' '));
    if (names.get(modelKey(rest)) !== rest) continue;
    if (isPartOfName) names.set(modelKey(rest), name);
    else names.set(modelKey(name), rest);
  }
}

/** A model card's title is its model's name, which the text then uses. A title such as "Analysis: …" is not. */
function isOwnName(name: string, passages: Passage[]): boolean {
  return passages.some((passage) => passage.kind !== 'table' && passage.text.includes(name));
}

/** No list of models could stay current, so a name counts by its shape (a version, a size) or by what is said of it. */
export function castOf(title: Line, passages: Passage[]): Cast {
  const cast: Cast = { names: new Map(), described: new Set() };
  const [firms, attested] = [new Set<string>(), new Set<string>()];
  const add = (name: string): unknown => cast.names.has(modelKey(name)) || cast.names.set(modelKey(name), name);

  for (const { text } of passages.filter((passage) => passage.kind === 'sentence')) {
    for (const { name, ...span } of candidatesIn(text).filter(({ name }) => !ONLY_EDITIONS.test(name))) {
      const { before, after } = around(text, span);
      const [lead, isOwner] = [before.slice(-30), /^['’]s\b/.test(after)];
      const isDescribed = DESCRIBED_AFTER.test(after) || (!isOwner && DESCRIBED_BEFORE.test(lead));
      const isCued = isDescribed || HAS_SPECS.test(after) || (!isOwner && INTRODUCED.test(lead));
      if (isDescribed && OF_AI.test(text)) cast.described.add(modelKey(name));
      if (span.start > 0 || title.text.includes(name)) attested.add(name);
      if (/\d/.test(name) || HAS_EDITION.test(name)) add(name);
      else if (ACTS_AS_A_FIRM.test(after)) firms.add(name);
      else if (isCued) add(name);
    }
  }
  for (const firm of firms) if (!cast.described.has(modelKey(firm))) cast.names.delete(modelKey(firm));

  for (const { text } of [title, ...passages.filter((passage) => passage.kind === 'heading')]) {
    for (const candidate of candidatesIn(text)) {
      const { name } = candidate;
      const isWhole =
        name === text.split(':', 1)[0] && (/\d/.test(name) || (text === title.text && isOwnName(name, passages)));
      if (isWhole || (/\d/.test(name) && !knownPart(candidate, cast))) add(name);
    }
  }
  joinShortForms(cast, firms, attested);
  return cast;
}
