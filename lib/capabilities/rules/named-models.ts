import { modelsIntroduced } from '@/lib/entities/introductions';
import { nameKey } from '@/lib/text/names/name-key';
import { NOT_A_MODEL } from '@/lib/text/names/name-words';
import { type KnownName, type Name, readNames } from '@/lib/text/names/read-names';

export type KnownModels = ReadonlyMap<string, KnownName>;

/** The models that the desk knows, and those that these sentences introduce. */
export function knownModels(deskNames: readonly string[], sentences: string[]): KnownModels {
  const introduced = sentences.flatMap((sentence) => modelsIntroduced('', sentence)).map(({ name }) => name);
  return new Map([...deskNames, ...introduced].map(nameKey).map((key) => [key, { id: key, kind: 'model' }]));
}

/** The known models in a line, and the names with a version, since a model is new to the desk on the day of its launch. */
export function modelsIn(text: string, known: KnownModels): Name[] {
  return readNames(text, { known }).filter((one) => one.known ?? (/\d/.test(one.name) && !NOT_A_MODEL.test(one.name)));
}
