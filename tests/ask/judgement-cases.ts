// Questions whose answer takes judgement. A case that the product fails stays as it is, and is listed as a known miss.
import { HERON, report } from './asking';

export const ARTICLES = [
  HERON,
  report('Tidewell Wire', 1, 'Heron 2 is out', 'The context window of Heron 2 is 256,000 tokens, the lab said.'),
  report('Ombrel Review', 1, 'Heron 2 reviewed', 'Heron 2 is slow at sums. A pro would want a mini version.'),
  report('Orrowick AI', 40, 'Alder 3 is here', 'Alder 3 has a context window of 32,000 tokens. It costs $9 a month.'),
  report('Ombrel Review', 2, 'Corvane is down again', 'A flooded basement caused this Corvane outage, staff said.'),
  report('Pellam Margin', 4, 'Chess prize', 'The Skerry Trophy was won by Ines Okoro in 1998.'),
  report('Pellam Margin', 3, '新模型', '云雀模型的上下文窗口是八万个词元。天气很好。'),
  report(
    'Wire',
    12,
    'Weavers sue Corvane over scraped patterns',
    'A guild of weavers sued Corvane over scraped patterns.',
  ),
  report('Wire', 5, 'A town warms up', 'Heating bills in Withercombe fell by 23 per cent.'),
  report('Wire', 2, 'Ferrowind raises $40 million', 'Ferrowind raised $40 million to build turbines.'),
  report('Wire', 3, 'Ostrander raises $12 million', 'Ostrander raised $12 million. Quillon Capital led the round.'),
  report('Wire', 3, 'Marrable buys Tessellate', 'Marrable acquired Tessellate, a maker of chips, for $2 billion.'),
  report('Wire', 4, 'Marrable recalls its cars', 'Marrable raised the price of its cars and recalled two of them.'),
];

/** Each is a conversation, with words that its last answer must have and must not. With no `wanted`, there must be no answer. */
export const CASES = [
  { questions: ['how much does heron-2 cost'], wanted: '$3' },
  { questions: ["Please tell me what's the price of Heron2"], wanted: '$3' },
  { questions: ['Please tell me the cost of Heron2'], wanted: '$3' },
  { questions: ['What Is The Context Window Of Alder 3?'], wanted: '32,000', unwanted: '256,000' },
  { questions: ['What did Ombrel Review say about Heron 2?'], wanted: 'slow at sums' },
  { questions: ['Who won the 1998 Skerry Trophy?'], wanted: 'Okoro' },
  { questions: ['云雀模型的上下文窗口是多少？'], wanted: '八万' },
  { questions: ['How much did heating bills fall in Withercombe?'], wanted: '23 per cent' },
  { questions: ["What is Ferrowind's revenue?"] },
  { questions: ['Which companies did Ferrowind acquire?'] },
  { questions: ['Which startups raised money?'], wanted: 'Ferrowind', unwanted: 'cars' },
  { questions: ['What is the context window of Alder 3?', 'How much does it cost?'], wanted: '$9', unwanted: '$3' },
  { questions: ['what is the context window of heron 2', 'and the price?'], wanted: '$3', unwanted: '$9' },
  { questions: ['what is the context window of heron 2', 'and the cost?'], wanted: '$3', unwanted: '$9' },
  {
    questions: ['Tell me about Alder 3', 'What is its context window?', 'How much does it cost?'],
    wanted: '$9',
    unwanted: '$3',
  },
  {
    questions: ['What is the context window of Heron 2?', 'What about Alder 3?'],
    wanted: '32,000',
    unwanted: '256,000',
  },
  {
    questions: ['What is the context window of Heron 2?', 'what caused the corvane outage'],
    wanted: 'caused',
    unwanted: 'Heron',
  },
  { questions: ['what is the context window of zorblax', 'How much does it cost?'] },
  { questions: ['How much did Ferrowind raise?', 'Who sued over scraped patterns?'], wanted: 'weavers' },
  { questions: ['How much did Ferrowind raise?', 'Who led the round?'] },
  { questions: ['How much did Ostrander raise?', 'Who led the round?'], wanted: 'Quillon' },
];

/** One that is `missed` gets only the nearest quotes. One that is `wrong` gets an answer that it should not. */
export const KNOWN_MISSES = {
  'by words alone': {
    'Please tell me the cost of Heron2': 'missed',
    "Please tell me what's the price of Heron2": 'missed',
    'What did Ombrel Review say about Heron 2?': 'missed',
    'Which startups raised money?': 'missed',
    'what is the context window of heron 2 / and the cost?': 'missed',
    'what is the context window of heron 2 / and the price?': 'missed',
  },
  'with the local models': {
    'How much did Ferrowind raise? / Who sued over scraped patterns?': 'missed',
    'How much did Ostrander raise? / Who led the round?': 'missed',
    "What is Ferrowind's revenue?": 'wrong',
    'Which startups raised money?': 'missed',
    'what is the context window of heron 2 / and the cost?': 'missed',
  },
};
