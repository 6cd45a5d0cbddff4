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
    'A plan, a story’s summary or a list of facts must fit a strict form, with a limit on every length. If it has one fault, or repeats our instructions, none of it is used. An answer arrives sentence by sentence, and is cut off where it starts to repeat them.',
  ],
  [
    'Only a person changes the table of models',
    'A model, a rule or a catalogue can only propose a fact. It appears once a signed-in reviewer approves it. No token, job or tool can approve.',
  ],
  [
    'Every sentence of an answer is checked',
    'A sentence is part of an answer only if the passages that it cites support it. A total or a difference must be one that code can work out from their figures. Links and images never pass. A signed-in reader can ask to see what failed, marked as unconfirmed.',
  ],
  [
    'Every call to a chat model leaves a record',
    'The record is begun before the request is sent, and the database refuses to change it. It holds a hash of the prompt, never its text.',
  ],
  [
    'No language model has a say in rank',
    'Rank is source weight × recency × coverage. That formula reads no word of an article. Words decide only which story an article joins, its section and the story’s headline, by fixed rules and weights that take no instructions.',
  ],
  [
    'Trust follows the author, not the words',
    'Whatever a text claims of itself, its author is an outsider until an admin says otherwise. Outsiders’ links are held back, and denied names removed, before anything is indexed, prompted or shown.',
  ],
  [
    'The original is kept whole',
    'What was published is stored byte for byte, hostile or not, and is never searched or prompted. Only an admin’s erasure removes it, and that leaves a record. The desk also keeps a signed log. If you save a checkpoint, which is a signed summary of that log, you can later check that nothing recorded before it has been changed.',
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
  'That a page can never give a model orders. We assume that it can.',
  'That a cited source tells the truth. A citation shows who said it.',
  'That the sentence check is never wrong. In our small samples, about 3 in 100 false sentences passed the large checking model. The smaller one passed 8 in 100. Of a set of subtler errors, the large one passed 7 in 10, and the smaller one half. Most false sentences that pass name the wrong speaker, swap two roles, or give the figure of a similar model.',
  'That the scan for hidden instructions catches every attack. It knows English phrases, and only informs readers: no defence depends on it.',
  'That a members’ report never joins two public ones into one story.',
  'That the publisher served what the archive holds. The log shows what this desk recorded, and the time in it is the desk’s own word.',
  'That whoever owns the database cannot rewrite what no kept checkpoint covers. They hold the key, so only a copy that is kept elsewhere binds them.',
];

export const KEPT_PRIVATE = [
  'For a visitor, a members’ source does not exist: it is in no page, search, answer, count or feed. Pasted text, uploaded PDFs and pages added by hand are for members unless an admin makes them public. A mailbox, or a feed that needs a cookie, is always for members.',
  'A source’s password, token or cookie is sent only to that source’s own site, and is never shown again.',
  'A mailbox is read without changing it. Anyone can forge a sender, so mail is always an outsider’s. Nothing in it is fetched, and only admins can open the message itself.',
  'A PDF is read in a process of its own, under limits of size and time, and its text is treated as any page’s.',
  'A phone app signs in with a token that its owner can revoke. It gets sanitized text with no script or outside image, and its marks are that person’s alone.',
];

export const WAYS_OUT = [
  'An alert or a digest is mailed only to its owner, and a briefing only to members. A webhook cannot lead to a private address unless the operator allows it, and no redirect is followed.',
  'Anyone with the link to a shared briefing can read it, unless the desk is private or the briefing rests on a members’ source.',
  'Outside text stays text: it cannot notify a channel, plant a link or an image, or add a mail header. A message links only to this desk.',
  'A message is worded when it is sent, so text that has been erased is never sent. A disabled person’s alerts and digests stop.',
];
