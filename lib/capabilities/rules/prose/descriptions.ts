import type { Mention } from '@/lib/entities/candidates';
import { descriptionOpening, type Introduction, introductionOf, releaserIn } from '@/lib/entities/introductions';
import type { Field } from '../../fields';
import type { Finding } from '../finding';

const SIZE = /(?<![\w.-])(\d[\d.]{0,5})(?:[BT]\b|[ -][bt]r?illion(?=[ -]param))(?![ -](?:activ|token|param\w* activ))/i;
const CALLED_OPEN = /^(?::|,| is)(?: an?| the first)? (?:[\w-]+,? ){0,2}open[- ](?:source|weight)/i;
const TRAITS: [Field, value: string, RegExp][] = [
  ['open_weights', 'yes', /\bopen(?:[- ](?:source|weight)|,? )/i],
  ['open_weights', 'no', /\b(?:proprietary|closed)\b/i],
  ['reasoning', 'yes', /(?<!non-)\b(?:reasoning|thinking)(?:\W\w+){0,2} (?:model|LLM)/i],
];

function findingsOf({ name: owner, description, maker, verb = '', start, end }: Introduction, text: string): Finding[] {
  const values: [Field, string | undefined][] = [
    ['developer', maker],
    ['parameters', SIZE.exec(description)?.[0]],
    ['open_weights', /^open/i.test(verb) || (end > 0 && CALLED_OPEN.test(text.slice(end))) ? 'yes' : undefined],
    ...TRAITS.map(([field, value, words]): [Field, string | undefined] => [
      field,
      words.test(description) ? value : undefined,
    ]),
  ];
  return values.flatMap(([field, value]) => (value ? { field, value, owner, start, end } : []));
}

/** What is said of a model as it is introduced: "Larkspur has open-sourced Heron 2, a 30B reasoning model". `meant` is what "it" would be. */
export function findDescriptions(text: string, mentions: Mention[], meant?: string): Finding[] {
  if (mentions.length > 0 || !meant)
    return mentions.flatMap((mention) => findingsOf(introductionOf(text, mention), text));
  return findingsOf(
    { name: meant, start: 0, end: 0, description: descriptionOpening(text), maker: releaserIn(text) },
    text,
  );
}
