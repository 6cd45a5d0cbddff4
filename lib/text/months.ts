const IN_ENGLISH = 'January February March April May June July August September October November December'.split(' ');

/** Each month's name and then its short forms. */
const SPELLINGS = IN_ENGLISH.map((name) => [
  ...new Set([name, name === 'September' ? 'Sept' : name, name.slice(0, 3)]),
]);

/** In German, French, Spanish, Italian, Portuguese and Dutch, without accents, where they differ from English. */
const IN_OTHER_LANGUAGES = [
  'januar janv janvier ene enero gen gennaio janeiro januari',
  'februar fev fevr fevrier febrero febbraio fevereiro februari',
  'marz mrz mars marzo marco mrt maart',
  'avr avril abr abril aprile',
  'mai mayo mag maggio maio mei',
  'juni juin junio giu giugno junho',
  'juli juil juillet julio lug luglio julho',
  'aout ago agosto augustus',
  'septembre septiembre set settembre setembro',
  'okt oktober octobre octubre ott ottobre out outubro',
  'novembre noviembre novembro',
  'dez dezember decembre dic diciembre dicembre dezembro',
].map((names) => names.split(' '));

const NUMBERS = new Map(
  [SPELLINGS, IN_OTHER_LANGUAGES].flatMap((months) =>
    months.flatMap((names, index) => names.map((name) => [name.toLowerCase(), index + 1] as const)),
  ),
);

/** Alternatives for a pattern: any month in English, whole or shortened. */
export const MONTH = SPELLINGS.flat().join('|');
/** The same, but only the forms that a full stop may follow, as in "Jan. 5". */
export const SHORTENED_MONTH = SPELLINGS.flatMap((names) => names.slice(1)).join('|');

/** From 1 to 12, or 0 for a word that names no month in any of these languages. */
export const monthNumber = (word: string): number => NUMBERS.get(word.toLowerCase()) ?? 0;
