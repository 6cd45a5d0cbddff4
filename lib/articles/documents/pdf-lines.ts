import { readFile } from 'node:fs/promises';
import { BroadsheetError } from '@/lib/core/errors';
import { withAccentsJoined } from './pdf-accents';
import { piecesOf } from './pdf-pieces';
import { type PdfLine, linesOf } from './pdf-rows';

export const MAX_PDF_PAGES = 1000;

/** A Chinese, Japanese or Korean font may only name its table of characters. PDF.js publishes those, and unpdf leaves them out. */
class CharacterMaps {
  async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
    if (kind !== 'cMapUrl' || !/^[\w-]+\.bcmap$/.test(filename)) throw new Error('Only character maps are read.');
    return new Uint8Array(await readFile(new URL(import.meta.resolve(`pdfjs-dist/cmaps/${filename}`))));
  }
}

function refusal(error: unknown): unknown {
  if (!(error instanceof Error && error.name.endsWith('Exception'))) return error;
  const isLocked = error.name === 'PasswordException';
  const message = isLocked
    ? 'This PDF is encrypted, and needs a password. Save a copy without one.'
    : 'This PDF is damaged or cut short.';
  return new BroadsheetError('invalid_input', message, { cause: error });
}

/** Each page's lines, and the title and date that the file gives itself. */
export async function readPdfLines(
  bytes: Uint8Array,
): Promise<{ pages: PdfLine[][]; title: string; createdAt: Date | null }> {
  const { getDocumentProxy, getMeta } = await import('unpdf');
  const options = { verbosity: 0, cMapPacked: true, BinaryDataFactory: CharacterMaps };
  // The library takes over the memory that it is given.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), options).catch((error: unknown) =>
    Promise.reject(refusal(error)),
  );
  try {
    if (pdf.numPages > MAX_PDF_PAGES)
      throw new BroadsheetError('too_large', `A PDF can have at most ${MAX_PDF_PAGES.toLocaleString('en')} pages.`);
    const pages: PdfLine[][] = [];
    for (let number = 1; number <= pdf.numPages; number += 1) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      pages.push(linesOf(withAccentsJoined(piecesOf(items.filter((item) => 'str' in item)))));
      page.cleanup();
    }
    const { info } = await getMeta(pdf, { parseDates: true });
    const { Title, CreationDate }: { Title?: unknown; CreationDate?: unknown } = info;
    // Some programs write the start of 1970 for want of a date.
    const isDated = CreationDate instanceof Date && CreationDate.getUTCFullYear() > 1970;
    return { pages, title: typeof Title === 'string' ? Title : '', createdAt: isDated ? CreationDate : null };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
