import { PAGE_LIMITS, PDF_LIMITS } from '../extract/cut-to-length';

interface Reading {
  isCut: boolean;
  pageStarts: number[];
  textlessPages: number[];
}

/** As in "2, 5–7, and 9". */
function listPages(pages: number[]): string {
  const all = new Set(pages);
  const firsts = pages.filter((page) => !all.has(page - 1));
  const lasts = pages.filter((page) => !all.has(page + 1));
  return new Intl.ListFormat('en').format(
    firsts.map((first, place) => (first === lasts[place] ? `${first}` : `${first}–${lasts[place]}`)),
  );
}

/** What a revision lacks of its original, in words for its page and for whoever uploaded it. */
export function unreadNotices({ isCut, pageStarts, textlessPages }: Reading): string[] {
  const notices: string[] = [];
  if (isCut) {
    const isPdf = pageStarts.length > 0;
    const { characters, lines } = isPdf ? PDF_LIMITS : PAGE_LIMITS;
    const limit = `${characters.toLocaleString('en')} characters or ${lines.toLocaleString('en')} lines`;
    notices.push(
      `This is only its start: Broadsheet reads and searches up to ${limit} of ${isPdf ? 'a PDF' : 'an article'}. The original is kept whole.`,
    );
  }
  if (textlessPages.length > 0) {
    const pages = `${textlessPages.length === 1 ? 'Page' : 'Pages'} ${listPages(textlessPages)}`;
    notices.push(
      `${pages} of the PDF gave no text. A page that is a picture or a scan is not searched until it has been through OCR.`,
    );
  }
  return notices;
}
