// No list of models could stay current, so a name is known by what a text plainly says of it.
import { uniqBy } from 'es-toolkit';
import { RESELLER } from '@/lib/sources/resellers';
import { capitalsMarkNames, isPlain } from '@/lib/text/names/written-names';
import { around, fragment, pattern } from '@/lib/text/patterns';
import { splitSentences } from '@/lib/text/split-sentences';
import { candidatesIn, type Mention } from './candidates';
import { nameKey } from '@/lib/text/names/name-key';
import { RELEASE_VERB } from '@/lib/text/names/name-words';

/** A name, with what its sentence says that it is and who made it. */
export interface Introduction extends Mention {
  /** "a 30B open-weights reasoning model". Empty if it is not called a model. */
  description: string;
  maker?: string;
  /** The verb by which its maker brought it out. */
  verb?: string;
}

const MODEL = String.raw`(?:models?|LLMs?|VLMs?|MoE)`;
const WORDS = fragment`(?:(?:\w{1,20} ){0,3}(?:family|series|suite|collection|line) of )?(?:(?!(?:of|for|that|which|
  in|with|behind|on|from|than|by|using|is|are|was|has|can|the|an?) )[\w.()~/+-]{1,30},? ){0,10}`;
const OWNER = String.raw`[\w.]{1,20}(?: \w{1,20})?['’]s`;
const DESCRIBED_AFTER = pattern`^(?: \([^()]{1,40}\))?(?:(?:,| is| are|:| as| ?[—–]| -) (?:an?|our|its|${OWNER})|
  (?: is| are) the) 
  (${WORDS}(?:${MODEL}|(?<=\d[BT]\b.*|parameter.*)(?:agent|system|transformer)))(?![\w-])(?=$|\W\W|
  \W$| (?:\w+(?:ed|ing)|that|which|with|for|from|and|by|in|on|of|to|built|made|capable|available|under|family|series)\b)`;
const DESCRIBED_BEFORE = pattern`\b(?:an?|our|its|their|${OWNER}) (${WORDS}${MODEL})(?:,|,? (?:called|named|dubbed|known as)) $`;
const IN_BRACKETS = pattern`^ \((?:an? )?(\d[\d.]*[BT] ${WORDS}${MODEL})\b`;
/** What is called a model may be a business model or a car. */
const OF_AI = pattern`\b(?:AI|LLMs?|VLM|MoE|language|reasoning|thinking|multimodal|foundation|coding|weights?|
  parameters?|frontier|open[- ]source|
  diffusion|speech|vision|video|image|audio|embedding|agent(?:ic|s)?|generat\w+|\d[\d.]*[BT])\b`;

const FIRM = String.raw`((?:[A-Z]|x(?=AI))[\w&.-]{0,23}\w(?: [A-Z][\w&-]{1,24}){0,3}?)`;
const anyCase = (words: string): string =>
  words.replace(/(?<=^|[|:])[a-z]/g, (first) => `[${first}${first.toUpperCase()}]`);
const RELEASED_BY = new RegExp(
  fragment`(?<![\w.&-])${FIRM}(?: AI)??(?: (?:[Rr]esearchers|[Tt]eam))?(?:, [^,]{3,60},)? (?:
    (?:${anyCase('has|have|just|today|also|now')}|[a-z]+ly|on \w+day) ){0,3}` +
    fragment`(${anyCase(RELEASE_VERB).replace('sourc', '[Ss]ourc')})(?: the (?:launch|release) of| that)? (?:(?:its|
      their|the|an?) (?:${WORDS}${MODEL}(?:,|,? (?:called|named|dubbed)) |(?:new |latest |open[- ]\w+ )*))?$`,
);
const MADE_BY = new RegExp(
  fragment`^(?:(?:,| is| was)?(?: an? ${WORDS}${MODEL})?,? (?:(?:developed|made|built|trained|created|released) by|
    (?<=model |^ )(?:from|by))) ${FIRM}(?![\w&.-]*\w|['’]s| [A-Z])`,
);
const OWNED_BY = new RegExp(String.raw`(?<![\w.&-])${FIRM}['’]s (?:new |latest |\d[\d.]*[BT] )?$`);
const CALLED_THEIRS = new RegExp(String.raw`^(?:,| is) ${FIRM}['’]s `);
const IS_RESELLER = new RegExp(`^(?:${RESELLER})$`);

const regions = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
let places: Set<string | undefined> | undefined;

/** "China's Heron 2" does not name its maker. */
function isPlace(name: string): boolean {
  places ??= new Set([
    'America',
    'Europe',
    'Britain',
    'US',
    'UK',
    ...LETTERS.flatMap((first) => LETTERS.map((second) => regions.of(first + second))),
  ]);
  return places.has(name);
}

/** Less the plain words that a headline or the start of a sentence capitalises. */
function firmIn(written = ''): string | undefined {
  const words = written.split(' ');
  const firm = words
    .slice(
      Math.max(
        0,
        words.findIndex((word) => !isPlain(word)),
      ),
    )
    .join(' ');
  return firm && !words.every(isPlain) && !IS_RESELLER.test(firm) && !isPlace(firm) && !/\d/.test(firm)
    ? firm
    : undefined;
}

/** What a sentence says of one name in it. */
export function introductionOf(text: string, mention: Mention): Introduction {
  const { before, after } = around(text, mention);
  const said =
    DESCRIBED_AFTER.exec(after)?.[1] ?? (/^['’]s\b/.test(after) ? '' : DESCRIBED_BEFORE.exec(before)?.[1]) ?? '';
  const description = said && OF_AI.test(text) ? said : (IN_BRACKETS.exec(after)?.[1] ?? '');
  const [, releaser, verb] = RELEASED_BY.exec(before) ?? [];
  const owner = ((description ? CALLED_THEIRS.exec(after) : null) ?? OWNED_BY.exec(before))?.[1];
  return { ...mention, description, verb, maker: firmIn(releaser ?? MADE_BY.exec(after)?.[1] ?? owner) };
}

export const HAS_SIZE = /[ -]\d[\d.]*B\b/;

/** Whether a sentence leaves no doubt that this is an AI model's name. */
export function isModel(text: string, { name, description, verb }: Introduction): boolean {
  return (
    Boolean(description) ||
    (Boolean(verb) &&
      /\d/.test(name) &&
      (HAS_SIZE.test(name) || (pattern`\b${MODEL}\b`.test(text) && OF_AI.test(text))))
  );
}

/** News says what it is about in its opening. */
export const OPENING_READ = 2000;
/** No article can fill the list of names. */
const MOST_NAMES = 5;

/** The models that an article's title and opening introduce. */
export function modelsIntroduced(title: string, text: string): Introduction[] {
  const sentences = [...splitSentences(text.slice(0, OPENING_READ)).map((sentence) => sentence.text), title].map(
    (sentence) => sentence.replace(/[*`]/g, ''),
  );
  const found = sentences.flatMap((sentence) =>
    /models?\b|LLM|VLM|MoE|\dB\b/i.test(sentence)
      ? candidatesIn(sentence)
          .map((mention) => introductionOf(sentence, mention))
          .filter((one) => isModel(sentence, one))
      : [],
  );
  // A capital that only a headline or the start of a sentence gives proves nothing.
  const isName = ({ name, start }: Introduction): boolean =>
    /\d|.[A-Z]/.test(name) || (start > 0 && text.includes(name));
  // Such a headline may have run its verb into the name, as in "Larkspur Previews Heron-3". The text then has only the rest.
  const isRunOn = ({ name }: Introduction): boolean =>
    !capitalsMarkNames(title) &&
    !text.includes(name) &&
    [...name.matchAll(/ (?=\p{L}.*\d)/gu)].some(({ index }) => text.includes(name.slice(index + 1)));
  return uniqBy(
    found.filter((one) => isName(one) && !isRunOn(one)).sort((a, b) => Number(!a.maker) - Number(!b.maker)),
    ({ name }) => nameKey(name),
  ).slice(0, MOST_NAMES);
}
