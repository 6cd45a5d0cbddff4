/** English function words. "us" and "may" are missing on purpose: in news they are a country and a month. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about above after again against all also am an and any are as at be because been before being below between both
  but by can cannot could did do does doing down during each few for from further had has have having he her here hers
  herself him himself his how i if in into is it its itself just me might more most must my myself no nor not of off on
  once only or other our ours ourselves out over own same shall she should so some such than that the their theirs them
  themselves then there these they this those through to too under until up upon very was we were what when where
  whether which while who whom whose why will with would you your yours yourself`.split(/\s+/),
);
