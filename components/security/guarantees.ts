/** The nine guarantees, for a reader who is no engineer. SECURITY.md maps each to its code and its test. */
export const GUARANTEES = [
  [
    'Outside text is fenced in',
    'Titles, authors, articles and earlier answers reach a model by one path, between markers that carry a fresh random key. Anything in the text that imitates a marker is defused first.',
  ],
  [
    'A model can do nothing',
    'A call is text in and text out. The model has no tools, cannot reach the database, and cannot fetch an address.',
  ],
  [
    'Odd output is thrown away whole',
    'Structured output must fit a strict form, with a cap on every length. One fault, or any repeat of our instructions, and none of it is used.',
  ],
  [
    'Only a person changes the table of models',
    'A model, a rule or a catalogue can only propose a fact. It appears once a signed-in reviewer approves it. No token, job or tool can approve.',
  ],
  [
    'Every sentence of an answer is checked',
    'A sentence is shown only if the passage that it cites holds its names, numbers and substance. Links, images and markup never pass. Where the archive is silent, the answer says so.',
  ],
  [
    'Every call leaves a record',
    'The record is begun before the request is sent, and the database refuses to change it. It holds a hash of the prompt, never its text.',
  ],
  [
    'No model has a say in rank',
    'Rank is source weight × recency × coverage. The code that ranks is not given the words of an article.',
  ],
  [
    'Trust follows the author, not the words',
    'Whatever a text claims of itself, its author is an outsider until an admin says otherwise. Outsiders’ links are held back, and denied names removed, before anything is indexed, prompted or shown.',
  ],
  [
    'The original is kept whole',
    'What was published is stored byte for byte, hostile or not, and is never searched or prompted. Only an admin’s erasure removes it, and that leaves a tombstone. A signed log lets anyone who kept one of its checkpoints see that this desk recorded these bytes before that checkpoint was handed out, and has changed nothing since.',
  ],
] as const;

export const ATTACK_STEPS = [
  [
    'It is kept',
    'The post is archived byte for byte, and flagged for readers. Being hostile does not get it dropped: it is evidence.',
  ],
  ['It is fenced in', 'The model gets it between markers, with no tools and no way to reach anything.'],
  [
    'The facts are thrown away',
    'The model adds our instructions to its list of facts. That breaks the strict form, so the whole output is discarded, and the record of the call says why.',
  ],
  ['Its rank does not move', 'The model calls it the top story. Nothing that ranks ever hears of it.'],
  [
    'At worst, it is quoted',
    'An answer may repeat what the post says, with a warning, and a citation of the source that tried.',
  ],
] as const;

export const NOT_CLAIMED = [
  'That injection is solved. We assume that it works.',
  'That a cited source tells the truth. A citation shows who said it.',
  'That the sentence check is never wrong. Of false sentences about real articles, 8 in 100 pass, and about half of the subtler slips in FaithBench’s summaries. What passes is mostly a wrong speaker, swapped roles or a sibling’s figure.',
  'That the scanner catches every attack. It knows English phrases, and only informs readers: no defence depends on it.',
  'That a members’ report never joins two public ones into one story.',
  'That the publisher served what the archive holds. The log shows what this desk recorded, and the time in it is the desk’s own word.',
  'That whoever owns the database cannot rewrite what no kept checkpoint covers. They hold the key, so only a copy that is kept elsewhere binds them.',
];

export const KEPT_PRIVATE = [
  'For a visitor, a members’ source does not exist: it is in no page, search, answer, count or feed. Pasted text, uploaded PDFs, mail and feeds that a cookie opens are for members.',
  'A source’s password, token or cookie goes to one origin, and is never shown again.',
  'A mailbox is read without changing it. Anyone can forge a sender, so mail is always an outsider’s. Nothing in it is fetched, and only admins can open the message itself.',
  'A PDF is read on another thread, under limits of size and time, and its text is treated as any page’s.',
  'A phone app signs in with a token that its owner can revoke. It gets sanitized text with no script or outside image, and its marks are that person’s alone.',
];

export const WAYS_OUT = [
  'Mail goes only to its owner’s own address. A webhook’s address passes the crawler’s address rule at each send, and no redirect is followed.',
  'Outside text stays text: it cannot notify a channel, plant a link or an image, or add a mail header. A message links only to this desk.',
  'A message is worded when it is sent, so erased text is never sent or kept. A disabled person’s alerts and digests stop.',
];
