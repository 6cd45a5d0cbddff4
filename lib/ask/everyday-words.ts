import { hasKnownSense } from '@/lib/text/lexicon';
import { termSpans, termsOf } from '@/lib/text/terms';

/** Words that shape a question and say nothing of its subject. A small archive lacks them, which would make them seem rare. */
const FRAMING = new Set(
  termsOf(`please tell explain describe summary summarize summarise compare comparison versus vs differ difference much
  many whats whos hows wheres know known say said saying reported according article anything something else exactly
  actually really happen news info thanks get got`),
);

// What people ask about, as opposed to whom. Words that are also well-known products are left out on purpose.
const EVERYDAY = new Set(
  termsOf(`ability access account accuracy act ad address advantage advice age agency agent aim algorithm amount analyst
  answer api app approach area argument attack attorney audience author average background backlash bad bank base basic
  battery benefit bias board body book bottom boycott brand breach break budget buyer camera campaign capacity capital
  car card care case cash catch ceo challenge chance change chat chatbot child choice city claim class cloud co code
  colour color comment community competitor computer concern condition consumer content context control copy copyright
  core count country court cover crash creator credit crime critic cto culprit current damage danger data database
  dataset date deadline death debate debt default demand detail device director display doctor dollar download downside
  drawback driver drug economy effect effort email energy engine engineer event evidence example executive expert fact
  factory fail failure fallout family fault feature feedback field figure film final first focus food footprint forecast
  form format founder framework fraud free full future game gap general goal good government graphics group guide
  hardware harm head headcount health help high history home hospital house human idea impact incident income industry
  inference interest internet issue item judge key kind knowledge language laptop last latency lawyer leak level life
  line link list local lot low machine market matter mean media medicine member memory merger method metric mobile mode
  model money music name network new next number office official old online option order origin outcome outlook owner
  page parameter parent party patent percent period person phone place plan platform player point police policy position
  premium president press privacy problem process product program progress project prompt protocol purpose quality
  quarter question range rank rate reason record region request resource revenue review right risk rival roadmap robot
  role rumour rumor safety salary scale scandal schedule school science scope screen search season second sector server
  service share sign size software source space spec stake standard state status stock storage store story strategy
  student subject supplier supply system tablet target task tax team tech technology term text thing threat throughput
  tier time timeline title today token tool top topic total trade traffic train trend trouble type union unit update
  upshot version video view vote vp wage watch water way web website weight word world`),
);

/** Endings that English words have and product names seldom do. */
const ENDING =
  /.{3}(?:ing|ed|ly|[eo]rs|[st]ions?|ments?|ity|ies|ness|[ae]nces?|ives?|ous|ful|ical|less|[ai]ble|ists?|est)$/;

/** There is no dictionary, so a word that this does not know may still be ordinary. */
export function isEveryday(term: string, written: string): boolean {
  return EVERYDAY.has(term) || FRAMING.has(term) || hasKnownSense(term) || ENDING.test(written.toLowerCase());
}

/** A question's terms, less those that only frame it. A capital in mid-sentence keeps one: "Hacker News". */
export function tellingTerms(question: string): string[] {
  const isName = (start: number): boolean => /\w\s+\p{Lu}$/u.test(question.slice(Math.max(0, start - 4), start + 1));
  return termSpans(question).flatMap(({ term, start }) => (FRAMING.has(term) && !isName(start) ? [] : term));
}
