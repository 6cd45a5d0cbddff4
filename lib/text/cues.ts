const anyOf = (phrases: string): RegExp =>
  new RegExp(String.raw`\b(?:${phrases.trim().replace(/\s*\n\s*/g, '|')})\b`, 'gi');

/** Each of these negates what follows it in its clause. */
export const NEGATION = anyOf(String.raw`
  not(?! only| just)|no longer|no(?!\. ?\d)|never|neither|nor|none|nobody|nothing|cannot|[a-z]{2,6}n['’]t|without|unable|yet to
  lack(?:s|ed|ing)?|(?:fail|refus|declin)(?:e|es|s|ed|ing)? to|den(?:y|ies|ied)|ruled out`);

/** These may be put as a negation ("exempt", "does not apply"), but need not be. */
export const IMPLIED_NEGATION = anyOf(String.raw`
  exempt(?:ed|s)?|exclud(?:e|es|ed|ing)|dropped|removed?|removes|ban(?:s|ned)?|barred|stopped|ended|withh[eo]lds?
  fail(?:s|ed)?|rather than|instead of|free|un[a-z]{3,20}(?:ed|able|ible)|unknown|unclear`);

/** Each of these makes what follows it in its clause less than a fact. "May" with a capital is the month. */
export const HEDGE = anyOf(String.raw`
  reportedly|alleg(?:e|es|ed|edly|ing|ations?)|accus(?:e|es|ed|ing)|rumou?r(?:s|ed)?|apparently|supposedly|purportedly
  may(?! \d)|might|could(?! not)|should|would|possibl[ey]|potential(?:ly)?|perhaps|probably|(?<!more |less )likely
  (?:plan|aim|hope|intend|want|seek|appear|seem)(?:s|ed|ned|ing|ning)? to|(?:is|are|was|were) (?:said|thought|believed) to
  expect(?:s|ed)?|consider(?:s|ing)|weighing|exploring|in talks|negotiating|propos(?:e|es|ed|al)|suggest(?:s|ed)?
  goal|planned|predict(?:s|ed)?|forecasts?|projected|estimate[sd]?|claim(?:s|ed) (?:that|to|it|its)`);

export const FUTURE = anyOf(
  String.raw`will|won['’]t|(?:set|scheduled|due|going|slated) (?:to|for)|next (?:week|month|year)`,
);

/** Before a number, these allow it to have been rounded. */
export const ROUNDING = /(?:\b(?:about|around|roughly|approximately|nearly|almost|some|over|under|than)\s|~)$/i;

/** Stop words that turn a comparison one way or the other. */
export const COMPARISON = /\b(?:(more|above|over|at least|exceeding)|less|fewer|below|under|at most)\b/gi;

export const CLAUSE_BREAK = /[;()—，；]|[,:] | [-–] |\b(?:but|while|whereas|although|though|which|and|because)\b/gi;

export const MONTH =
  /^(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)$/i;

/** What numbers are counted in, each with its spellings. */
export const MEASURES = `
  ms,millisecond second,sec minute,min hour,hourly day,daily week,weekly month,monthly year,annual,annually,yearly
  kb,kilobyte mb,megabyte gb,gigabyte tb,terabyte pb,petabyte
  kw,kilowatt mw,megawatt gw,gigawatt
  token word character page parameter
  km,kilometre,kilometer mile`;
