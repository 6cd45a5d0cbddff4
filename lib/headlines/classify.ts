// Plain rules on the source, the address and the words. They place a story on the page, and never change its score.
import { unique, uniqueBy } from '@/lib/core/collections';
import type { Named } from '@/lib/entities/find-mentions';
import { pattern } from '@/lib/text/patterns';
import { termsOf, termSpans } from '@/lib/text/terms';
import type { NewsSection } from './sections';

export type Form = 'report' | 'paper' | 'roundup';

export interface Classifiable {
  url: string;
  title: string;
  text: string;
  topic: string | null;
  community?: boolean;
}

export interface Classes {
  section: NewsSection;
  /** In words that a reader can check. */
  why: string;
  form: Form;
  onAi: boolean;
}

const PAPER_HOST = /(?:^|\.)(?:arxiv\.org|openreview\.net|aclanthology\.org|biorxiv\.org|medrxiv\.org|doi\.org)$/;
const ROUNDUP = pattern`\b(?:(?:this|last|the) week in|(?:news|links|papers) of the (?:week|day|month)|round-?up|digest|weekly|newsletter|recap)\b|
  ^\W*\w*news\]|(?:\s|^)#\d+ ?[-–—:]|^[^:]{2,30} \d{2,4}: .*[;,]|^[^:]{2,30}: [^,]{3,40}, [^,]{3,40}, (?:and )?[^,]{3,40}$`;

/** What kind of writing it is, which a title or an address gives away. The first that matches decides. */
const GENRES: [NewsSection, where: 'title' | 'address' | 'opening', RegExp][] = [
  ['opinion', 'address', pattern`/(?:opinions?|commentisfree|columns?|editorials?|essays?|interviews?|reviews?)/`],
  ['guide', 'address', pattern`/(?:tutorials?|guides?|how-?to|learn|cookbook)/`],
  ['guide', 'opening', pattern`\bin this (?:tutorial|guide|walkthrough)\b`],
  [
    'guide',
    'title',
    pattern`^how (?:to|do|can)\b|\bguide (?:to|for|on)\b(?!.*\. )|\b(?:tutorial|walkthrough|step[- ]by[- ]step|explained|coding implementation)\b|^(?:what (?:is|are)|building|understanding|getting started)\b`,
  ],
  [
    'opinion',
    'title',
    pattern`^(?:why|opinion|i|my|we must)\b|\?$| \| [a-z]|\b(?:I(?= )|we (?:should|must)|believes?)\b|^(?:is|are|can|will|does|has) [^?]+\?`,
  ],
];

/** How features and essays begin. */
const FEATURE = pattern`^(?:how|the|what|when|inside|from|meet|\w+ing(?= [\w-]+ (?:[\w-]+ ){0,2}(?:with|without|for|in|to|at|the)\b))\b`;

/** What it is about. A word counts three times in the title, and once in the opening. */
const SUBJECTS: [NewsSection, string][] = [
  [
    'release',
    'release launch unveil introduce debut ship add roll available offer feature update preview beta version drop weights plugin sdk',
  ],
  [
    'business',
    'raise funding invest investor valuation acquire acquisition merge deal partner partnership revenue profit earnings shares ipo startup billion bn million hire layoff jobs ceo market customers enterprise spending sales business',
  ],
  [
    'policy',
    'law lawsuit sue sued court judge regulator regulation bill senate congress parliament mps government minister ban policy copyright antitrust investigation export election campaign legal',
  ],
  [
    'safety',
    'safety risk harm threat attack security vulnerability exploit jailbreak deepfake abuse disinformation misinformation scam malicious warn privacy leak hack sexual sexualised alignment',
  ],
  ['research', 'study paper researchers research scientists benchmark dataset findings survey experiment method'],
];
const SUBJECT_TERMS = SUBJECTS.map(([section, words]) => ({ section, terms: new Set(termsOf(words)) }));
const [TITLE_COUNTS, OPENING, LEAST_COUNT] = [3, 400, 1];

const ON_AI =
  /\b(?:A\.?I\b|AGI|LLMs?|GPUs?|[Cc]hatbots?|ChatGPT|[Aa]rtificial [Ii]ntelligence|(?:[Mm]achine|[Dd]eep)[- ][Ll]earning|[Nn]eural|[Ll]anguage [Mm]odel|[Gg]enerative|[Aa]gentic|[Dd]eepfake|\w+AI\b)/;

export function bySubject(title: string, text: string): Pick<Classes, 'section' | 'why'> {
  const [inTitle, inOpening] = [title, text.slice(0, OPENING)].map((part) =>
    uniqueBy(termSpans(part), ({ term }) => term).map((span) => ({
      term: span.term,
      word: part.slice(span.start, span.end).toLowerCase(),
    })),
  );
  const [best] = SUBJECT_TERMS.map(({ section, terms }) => {
    const [titled = [], opened = []] = [inTitle, inOpening].map((words = []) =>
      words.filter(({ term }) => terms.has(term)).map(({ word }) => word),
    );
    return {
      section,
      words: unique([...titled, ...opened]),
      // Anything at all is launched, added or updated, so in a tie the subject counts for more than the verb.
      count:
        TITLE_COUNTS * titled.length +
        Math.min(opened.length, TITLE_COUNTS) -
        (section === 'release' && titled.length === 0 && opened.length > 1 ? 0.5 : 0),
    };
  }).sort((a, b) => b.count - a.count);
  return best && best.count >= LEAST_COUNT
    ? { section: best.section, why: `it says “${best.words.slice(0, 3).join('”, “')}”` }
    : { section: 'other', why: 'no rule fits it' };
}

/** `named` are the known names in its title and opening. */
export function classify({ url, title, text, topic, community }: Classifiable, named: readonly Named[] = []): Classes {
  const { hostname = '', pathname = '' } = URL.parse(url) ?? {};
  const onAi = ON_AI.test(`${title}\n${text.slice(0, 1500)}`) || named.some(({ kind }) => kind === 'model');
  if (PAPER_HOST.test(hostname)) return { section: 'research', why: 'it is a paper', form: 'paper', onAi };
  if (!community && ROUNDUP.test(title)) return { section: 'other', why: 'it is a roundup', form: 'roundup', onAi };
  const genre = GENRES.find(([, where, words]) =>
    words.test({ title, address: pathname, opening: text.slice(0, OPENING) }[where]),
  );
  if (genre) return { section: genre[0], why: `its ${genre[1]} reads so`, form: 'report', onAi };
  if (!community && FEATURE.test(title) && bySubject(title, '').section === 'other')
    return { section: 'opinion', why: 'its title tells of no event', form: 'report', onAi };
  // What follows a colon describes the thing, and not the event.
  const found = bySubject(title.replace(/^(.{20,}?): .*/, '$1'), text);
  return {
    ...(found.section === 'other' && topic === 'Research'
      ? { section: 'research', why: 'its source is for research' }
      : found),
    form: 'report',
    onAi,
  };
}
