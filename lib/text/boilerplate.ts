/** What blog software and feeds add to a text. */
const BOILERPLATE =
  /\bappeared first on\b|\b(?:continue reading|read (?:the )?(?:full|rest of the) (?:article|story|post))\b|^(?:read more|comments|submitted by)\b/i;

export const isBoilerplate = (sentence: string): boolean => BOILERPLATE.test(sentence);
