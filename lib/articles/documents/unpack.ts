import { BroadsheetError } from '@/lib/core/errors';
import { MAIL, MAIL_HEADERS, PDF, PLAIN_TEXT } from '@/lib/sources/parse/item';
import { PDF_LIMITS, type TextLimits } from '../extract/cut-to-length';
import { readMail } from './read-mail';
import { readPdf } from './read-pdf';

interface Packed {
  content: Uint8Array;
  contentType: string;
  title?: string;
}

/** What a PDF tells besides its text. */
export interface PdfDetails {
  pageOpenings?: string[];
  textlessPages?: number[];
  limits?: TextLimits;
  createdAt?: Date | null;
}

/** A PDF or a message as the text or HTML in it. Anything else is that already. */
export async function unpack<T extends Packed>(original: T): Promise<T & PdfDetails> {
  if (original.contentType === MAIL_HEADERS) throw new BroadsheetError('too_large', 'This message is too large.');
  if (original.contentType === MAIL) {
    // The title and author that were stored with it may be from an older reading.
    const { text, ...details } = await readMail(original.content);
    return { ...original, ...details, content: Buffer.from(text) };
  }
  if (original.contentType !== PDF) return original;
  const { title, text, ...details } = await readPdf(original.content);
  return {
    ...original,
    content: Buffer.from(text),
    contentType: PLAIN_TEXT,
    title: title || original.title,
    limits: PDF_LIMITS,
    ...details,
  };
}
