import { ENTRIES, ERASED_WORD, IMPORTS, PRIVATE_ENTRIES } from './invented.js';

const titlesBut = (kept) =>
  [...new Set(Object.values({ ...ENTRIES, ...IMPORTS }).map(({ title }) => title))].filter((one) => one !== kept.title);

/** What was stored and has no route, as the words, form values and redirects by which pages show it. */
function pagesShowing(made) {
  const { sources, erased, model, lab, story, edited, answers, terminalAnswer, subscriptions, invitation } = made;
  const only = (article) => ({ shows: [article.title], hides: titlesBut(article) });
  const { scoop } = PRIVATE_ENTRIES;
  const own = answers.reader;
  const visitors = answers.visitor;
  return [
    { what: 'a saved story', as: 'reader', path: '/saved', ...only(ENTRIES.edited) },
    { what: 'a read story', as: 'reader', path: '/saved?show=read', ...only(IMPORTS.kept) },
    { what: 'the one unseen match of a followed search', as: 'reader', path: '/following', ...only(IMPORTS.unseen) },
    {
      what: 'muted words and sources',
      as: 'reader',
      path: '/following',
      shows: ['horoscope', 'celebrity gossip', 'Unmute', sources.forum.title],
    },
    { what: 'own answers', as: 'reader', path: '/ask/history', shows: [own.question], hides: [visitors.question] },
    ...Object.entries(answers).map(([who, { id, question, citations }]) => ({
      what: `the answer given to a ${who}`,
      as: who,
      path: `/ask/${id}`,
      shows: [question, ...citations.flatMap(({ quote, title }) => [quote, title])],
    })),
    {
      what: 'the answer given at the terminal',
      as: 'admin',
      path: `/ask/${terminalAnswer.id}`,
      shows: [terminalAnswer.question],
    },
    { what: 'alerts and a digest', as: 'reader', path: '/alerts', shows: ['lighthouse', model.name, '06:30'] },
    { what: 'a followed model', as: 'reader', path: '/following', shows: [model.name] },
    {
      what: 'the private feed of a followed search',
      as: 'visitor',
      path: `/feeds/following/${subscriptions.feedKey}`,
      shows: [ENTRIES.seen.title],
    },
    {
      what: "a catalogue's approved values",
      as: 'visitor',
      path: `/capabilities/${made.listedModel.id}`,
      shows: [made.listedModel.name, '$45'],
    },
    { what: "a members' report to a member", as: 'reader', path: '/search?q=unnamed', shows: [scoop.title] },
    {
      what: "no members' report to a visitor",
      as: 'visitor',
      path: '/search?q=unnamed',
      shows: [],
      hides: [scoop.title],
    },
    { what: 'a lab', as: 'visitor', path: `/labs/${lab.id}`, shows: [lab.name] },
    { what: 'the name of a token', as: 'reader', path: '/account', shows: ['Script of the reader'] },
    { what: 'people', as: 'admin', path: '/people', shows: ['disabled@example.test', 'Fact desk'] },
    { what: 'an invitation', as: 'visitor', path: invitation, shows: ['invited@example.test'] },
    { what: 'an edit', as: 'reader', path: `/articles/${edited.id}/changes`, shows: ['400', '900'] },
    { what: 'a selector', as: 'admin', path: `/sources/${sources.watched.id}`, shows: ['#limits'] },
    { what: 'a roster', as: 'admin', path: `/sources/${sources.forum.id}`, shows: ['forum-owner', 'forum-helper'] },
    {
      what: 'a merged story',
      as: 'visitor',
      path: `/stories/${story.merged}`,
      leadsTo: `/stories/${story.id}`,
      shows: [ENTRIES.launch.title, ENTRIES.alias.title],
    },
    {
      what: 'a merged model, and who decided on it',
      as: 'reviewer',
      path: `/capabilities/${model.merged}`,
      leadsTo: `/capabilities/${model.id}`,
      shows: [model.name, 'Fact desk'],
    },
    { what: 'the feed of changes', as: 'visitor', path: '/feeds/capabilities.xml', shows: [model.name, model.id] },
    ...erased.originals.map((uid, index) => ({
      what: `who made erasure ${index + 1}, and why`,
      as: 'admin',
      path: `/archive/${uid}`,
      shows: ['admin@example.test', erased.reason],
    })),
  ];
}

/** The queries give what no page shows in full. A release that renames one of these tables must translate them. */
const ROWS = [
  'SELECT id, proposal_id, verdict, user_id, reason FROM decisions',
  'SELECT kind, hash, user_id, reason FROM tombstones',
  'SELECT article_id, source_id, source_key, url_key, guid_key FROM erased_entries',
  'SELECT id, url, secret, leave_key FROM subscriptions',
  'SELECT id FROM answers WHERE expires_at IS NULL',
];

export async function describeStored({ sql }, made) {
  const { articles, originals } = made.erased;
  const rows = {};
  for (const query of ROWS) rows[query] = await sql(query);
  return {
    pages: pagesShowing(made),
    rows,
    erased: { word: ERASED_WORD, articles, originals, source: made.sources.erased.id, imported: IMPORTS.erased },
  };
}
