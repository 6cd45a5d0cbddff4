/** Text with Unix line ends, and without control characters, BOMs or lone surrogates. */
export function cleanText(text: string): string {
  return text.replace(/\r\n?|[\v\f\x85]/g, '\n').replace(/[^\P{Cc}\t\n]|[\ufeff\p{Cs}]/gu, '');
}
