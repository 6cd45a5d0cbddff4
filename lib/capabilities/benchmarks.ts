// A score's qualifier is stored as its source wrote it. Which benchmark it names is worked out when it is read.
import { groupBy } from '@/lib/core/collections';
import { nameKey } from '@/lib/text/names/name-key';

export interface BenchmarkRun {
  /** With its version, in the spelling that most scores have. */
  benchmark: string;
  /** Such as a harness, an effort or a subset. */
  conditions: string[];
}

const VERSION = /^(?:v|version )?\d+(?:[.-]\d+)*$/i;
const MARK_OF_VERSION = /(?:v|version )(?=\d)/gi;
const TRAILING_ZEROS = /(?<=\d)(?:\.0)+(?![\d.])/g;
const CENTURY = /(?<![\d.])20(?=[23]\d(?![\d.]))/g;
/** Two letters stand for too many things. */
const LEAST_INITIALS = 3;

/** Equal for "Pond-Bench v2" and "pond bench 2.0", or for "Wade 2025" and "WADE'25", but never across versions. */
function benchmarkKey(name: string): string {
  const spelled = name.replaceAll('τ', 'tau').replace(MARK_OF_VERSION, ' ');
  return nameKey(spelled).replace(TRAILING_ZEROS, '').replace(CENTURY, '');
}

/** Conditions follow the name, after commas or in brackets. A version that stands among them belongs to the name. */
function splitQualifier(qualifier: string): BenchmarkRun {
  const [name = qualifier, ...rest] = qualifier
    .split(/, |[()]/)
    .map((part) => part.trim())
    .filter(Boolean);
  return {
    benchmark: [name, ...rest.filter((part) => VERSION.test(part))].join(' '),
    conditions: rest.filter((part) => !VERSION.test(part)),
  };
}

function commonestSpelling(spellings: string[]): string {
  const groups = [...groupBy(spellings.toSorted(), (spelling) => spelling).values()];
  return groups.sort((a, b) => b.length - a.length)[0]?.[0] ?? '';
}

/** Null for a name with a number, whose initials would lose its version. */
function initialsOf(name: string): string | null {
  const initials = name.split(/[ -]+/).map((word) => word.charAt(0).toUpperCase());
  return initials.length >= LEAST_INITIALS && !/\d/.test(name) ? initials.join('') : null;
}

/** Reads any qualifier in the light of all that the table holds, so that the spellings of a benchmark get one name. */
export function benchmarkReader(qualifiers: string[]): (qualifier: string) => BenchmarkRun {
  const written = qualifiers.map((qualifier) => splitQualifier(qualifier).benchmark);
  const names = new Map([...groupBy(written, benchmarkKey)].map(([key, same]) => [key, commonestSpelling(same)]));
  const namesByInitials = groupBy(names.values(), initialsOf);

  return (qualifier) => {
    const { benchmark, conditions } = splitQualifier(qualifier);
    // "Pond Bench (Verified)" is "Pond Bench Verified", if that is a benchmark of its own.
    const edition = conditions[0] && names.get(benchmarkKey(`${benchmark} ${conditions[0]}`));
    if (edition) return { benchmark: edition, conditions: conditions.slice(1) };
    const name = names.get(benchmarkKey(benchmark)) ?? benchmark;
    const spelledOut = namesByInitials.get(name);
    return { benchmark: spelledOut?.length === 1 ? spelledOut[0] : name, conditions };
  };
}

/** As a qualifier, so that it can be read again. */
export const showRun = ({ benchmark, conditions }: BenchmarkRun): string => [benchmark, ...conditions].join(', ');
