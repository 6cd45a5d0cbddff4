// Quotes of the lines that line-format.ts writes. Browsers load this file, and cannot load that one.

export const isCatalogueQuote = (quote: string): boolean => quote.startsWith('Model: ');

/** A catalogue's quote runs from the model's name to the value. The cells between them are left out. */
export const briefQuote = <T extends string>(quote: T): T => quote.replace(/^Model: ([^|]+) \| .* \| /, '$1 … ') as T;
