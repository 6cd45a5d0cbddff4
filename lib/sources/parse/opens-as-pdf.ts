/** Room for the blank lines, or the byte order mark, that a careless program writes before the signature. */
const OPENING_BYTES = 1024;

/** Servers and mail programs send a PDF under many types, so its first bytes decide. */
export function opensAsPdf(file: Uint8Array): boolean {
  return /^(?:\xef\xbb\xbf)?\s*%PDF-/.test(Buffer.from(file.subarray(0, OPENING_BYTES)).toString('latin1'));
}
