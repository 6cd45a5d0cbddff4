const MODALITIES: [name: string, pattern: string][] = [
  ['audio', 'audio|speech|voice|sound'],
  ['image', 'images?|pictures?|photo(?:graph)?s?|vision|screenshots?'],
  ['pdf', 'pdfs?'],
  ['text', 'texts?'],
  ['video', 'videos?'],
];
export const MODALITY_NAMES = MODALITIES.map(([name]) => name);
const PATTERNS = MODALITIES.map(([name, pattern]) => ({ name, pattern: new RegExp(`\\b(?:${pattern})\\b`, 'i') }));

/** The modalities that a text names, sorted. */
export function modalitiesIn(text: string): string[] {
  return PATTERNS.filter(({ pattern }) => pattern.test(text)).map(({ name }) => name);
}
