// Fills a store as its users would. Each step gives the things that it made.
import { setTimeout as sleep } from 'node:timers/promises';
import { catalogueWith, ENTRIES, FEED_KEY, IMPORTS, PRIVATE_ENTRIES, WATCHED_PAGE } from './invented.js';

export async function makeAccounts({ run }) {
  const accounts = {};
  for (const [name, role] of Object.entries({
    admin: 'admin',
    reviewer: 'reviewer',
    reader: 'reader',
    disabled: 'reader',
  })) {
    const email = `${name}@example.test`;
    const password = `invented password of the ${name}`;
    await run(['user', 'create', email, '--role', role], password);
    const token = await run(['token', 'create', email, '--name', `Script of the ${name}`]);
    accounts[name] = { email, password, token };
  }
  return accounts;
}

async function articleOf({ api, settle }, { title }) {
  await settle();
  const { id } = (await api('GET', '/articles')).items.find((article) => article.title === title);
  return api('GET', `/articles/${id}`);
}

async function follow({ api }, publisher, url, settings) {
  const source = await api('POST', '/sources', { url, publisher, title: publisher, fullText: false, ...settings });
  await api('POST', `/sources/${source.id}/crawl`);
  return source;
}

async function followSources({ client, publishers: { feed, page } }) {
  const { api } = client;
  const { launch, alias, draft, edited, leaky, mended, seen, owner, stranger, rumour, retired } = ENTRIES;
  const gazette = await follow(
    client,
    'The Gazette',
    feed('gazette', { launch, alias, harbour: draft, tides: leaky, seen }),
    {
      weight: 2.5,
      topic: 'Laboratories',
    },
  );
  feed('gazette', { launch, alias, harbour: edited, tides: mended, seen });
  await api('POST', `/sources/${gazette.id}/crawl`);
  const posts = { owner: { ...owner, author: 'forum-owner' }, stranger: { ...stranger, author: 'passer-by' } };
  const sources = {
    gazette,
    forum: await follow(client, 'The Forum', feed('forum', posts), {
      kind: 'community',
      roster: { 'forum-owner': 'owner' },
      collaborators: ['forum-helper'],
    }),
    watched: await follow(client, 'The Service', page('/limits', WATCHED_PAGE), {
      format: 'page',
      selector: '#limits',
    }),
    erased: await follow(client, 'The Rumour Mill', feed('mill', { rumour })),
    removed: await follow(client, 'The Almanac', feed('almanac', { retired })),
  };
  await api('PATCH', `/sources/${sources.forum.id}`, { paused: true });
  await api('DELETE', `/sources/${sources.removed.id}`);
  return sources;
}

async function erase({ client, act }, sources) {
  const article = await articleOf(client, IMPORTS.erased);
  const rumour = await articleOf(client, ENTRIES.rumour);
  const { revisions, archiveUid: current } = await articleOf(client, ENTRIES.mended);
  const earlier = revisions.find(({ archiveUid }) => archiveUid !== current).archiveUid;
  const reason = 'Its publisher asked';
  await act('admin', 'erase', { what: 'article', id: article.id, reason });
  await act('admin', 'erase', { what: 'source', id: sources.erased.id, reason });
  await client.api('POST', `/archive/${earlier}/erase`, { reason });
  return { reason, articles: [article.id, rumour.id], originals: [article.archiveUid, rumour.archiveUid, earlier] };
}

/** Leaves a proposal of every status, and two models merged into one. */
async function review({ client, act }) {
  const proposals = async () => (await client.api('GET', '/proposals')).items;
  const { revisions, text: quote } = await articleOf(client, ENTRIES.alias);
  const claim = { model: 'Orrin Deux', field: 'max_output_tokens', qualifier: '', value: '8,000' };
  await act('reviewer', 'propose', { ...claim, revisionId: revisions[0].id, quote });
  const proposed = await proposals();
  function proposalOf(field) {
    const found = proposed.find((proposal) => proposal.field === field);
    if (!found) throw new Error(`The release proposed no ${field}. Reword the invented articles.`);
    return found;
  }
  function decide(field, verdict, more) {
    const { id, evidence } = proposalOf(field);
    const seen = [[id, ...evidence.map(({ revisionId }) => revisionId)].join(' ')];
    return act('reviewer', 'decide', { verdict, seen, ...more });
  }

  const { model, modelId } = proposalOf('context_window');
  for (const field of ['context_window', 'input_price', 'max_output_tokens']) await decide(field, 'approved');
  await decide('parameters', 'rejected', { reason: 'not_a_fact' });
  await decide('output_price', 'corrected', { model, field: 'output_price', qualifier: 'batch', value: '$15' });
  await act('reviewer', 'withdraw', { id: proposalOf('input_price').id, reason: 'outdated' });
  const merged = proposalOf('max_output_tokens').modelId;
  await act('reviewer', 'rename', { id: merged, name: model, mayMerge: 'true' });

  const statuses = new Set((await proposals()).map(({ status }) => status));
  if (statuses.size < 5 || merged === modelId) throw new Error('A status or the merged model is missing.');
  return { id: modelId, name: model, merged };
}

async function read({ client, act }, sources) {
  const launch = await articleOf(client, ENTRIES.launch);
  const alias = await articleOf(client, ENTRIES.alias);
  await act('reviewer', 'merge', { id: alias.storyId, into: launch.storyId, address: '' });

  const saved = await articleOf(client, ENTRIES.edited);
  const opened = await articleOf(client, IMPORTS.kept);
  await act('reader', 'mark', { ids: [saved.storyId], saved: 'true' });
  await act('reader', 'mark', { ids: [opened.storyId], read: 'true' });
  await act('reader', 'muteWords', { words: 'horoscope\ncelebrity gossip' });
  await act('reader', 'muteSource', { id: sources.forum.id, muted: 'true' });
  await act('reader', 'follow', { q: 'quillwort' });
  await client.api('POST', '/articles', [IMPORTS.unseen]);
  await client.settle();

  async function ask(as, question) {
    const answer = await (await client.request(as, 'POST /api/v1/ask', { question })).json();
    if (answer.status !== 'answered') throw new Error(`The release did not answer "${question}"`);
    return { ...answer, question };
  }
  return {
    story: { id: launch.storyId, merged: alias.storyId },
    edited: saved,
    answers: {
      reader: await ask('reader', 'What is the context window of Orrin 2?'),
      visitor: await ask('visitor', 'How many accelerators has the harbour cluster?'),
    },
  };
}

async function managePeople({ act, sql }) {
  const [{ id }] = await sql("SELECT id FROM users WHERE email = 'disabled@example.test'");
  await act('admin', 'changePerson', { id, disabled: 'true' });
  await act('reviewer', 'changeOwnName', { name: 'Fact desk' });
  return /\/join\/[\w-]+/.exec(await act('admin', 'invite', { email: 'invited@example.test', role: 'reviewer' }))[0];
}

/** Leaves two alerts, a digest, a sent message and a followed model. Nothing that arrives later matches them. */
async function subscribe({ client, act, sql, publishers }, model) {
  const url = publishers.page('/hook', 'Received');
  async function add(request) {
    const reply = await client.request('reader', 'POST /api/v1/subscriptions', { url, ...request });
    if (!reply.ok) throw new Error(`The release refused a subscription: ${await reply.text()}`);
    return reply.json();
  }

  await act('reader', 'setZone', { timeZone: 'Europe/Lisbon' });
  await act('reader', 'follow', { entity: model.id });
  const alert = await add({ kind: 'alert', channel: 'webhook', query: 'lighthouse' });
  await add({ kind: 'alert', channel: 'slack', entity: model.id });
  await add({ kind: 'digest', channel: 'webhook', every: 'week', at: '06:30' });
  await client.request('reader', `POST /api/v1/subscriptions/${alert.id}/send`);
  while ((await sql("SELECT id FROM messages WHERE state = 'waiting'")).length > 0) await sleep(100);

  const [{ leaveKey }] = await sql(`SELECT leave_key AS "leaveKey" FROM subscriptions WHERE id = '${alert.id}'`);
  const [{ feedKey }] = await sql(`SELECT feed_key AS "feedKey" FROM followed_searches WHERE query = 'quillwort'`);
  return { leaveKey, feedKey };
}

async function nameMaker({ client: { api }, act }, model) {
  await act('reviewer', 'rename', { id: model.id, name: model.name, maker: 'Tessel Labs' });
  const [lab] = (await api('GET', '/entities?q=Tessel')).items.filter(({ kind }) => kind === 'organisation');
  if (!lab) throw new Error('The release made no organisation of the maker.');
  return lab;
}

/** The terminal's answer belongs to no account, like a visitor's, but does not expire. */
async function askAtTheTerminal({ run }) {
  const question = 'What did the planner do to the ferry timetable?';
  const { id } = JSON.parse(await run(['ask', question, '--json']));
  return { id, question };
}

async function followPrivateSources({ client, publishers: { feed } }) {
  const { keyed, scoop, echo } = PRIVATE_ENTRIES;
  await follow(client, 'The Subscriber', feed(`rss/${FEED_KEY}/all`, { keyed }));
  await follow(client, 'The Paid Letter', feed('letter', { scoop, echo }), { visibility: 'members' });
  await client.settle();
}

/** Leaves its values approved in bulk, and one change of price waiting. Gives its model. */
async function approveCatalogue({ client, act, publishers: { json } }) {
  const source = await follow(client, 'The Catalogue', json('/api.json', catalogueWith(9)), { format: 'catalogue' });
  await client.settle();
  const page = await (await client.browse('reviewer', '/review/bulk')).text();
  const form = page.split('<form').find((markup) => markup.includes('name="seal"'));
  const fields = [...form.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)];
  await act('reviewer', 'approveAll', Object.fromEntries(fields.map(([, name, value]) => [name, value])));
  json('/api.json', catalogueWith(7));
  await client.api('POST', `/sources/${source.id}/crawl`);
  await client.settle();
  const model = (await client.api('GET', '/capabilities')).items.find(({ name }) => name === 'Grey Heron 4');
  if (!model) throw new Error("The release approved none of the catalogue's values.");
  return model;
}

export async function fill(desk) {
  const sources = await followSources(desk);
  await desk.client.api('POST', '/articles', [IMPORTS.kept, IMPORTS.erased]);
  await desk.client.api('PUT', '/denylist', { names: ['Mossback'] });
  const erased = await erase(desk, sources);
  const model = await review(desk);
  const reading = await read(desk, sources);
  const lab = await nameMaker(desk, model);
  await followPrivateSources(desk);
  return {
    sources,
    erased,
    model,
    ...reading,
    lab,
    listedModel: await approveCatalogue(desk),
    subscriptions: await subscribe(desk, model),
    terminalAnswer: await askAtTheTerminal(desk),
    invitation: await managePeople(desk),
  };
}

/** For a server with no workers. The change of tier reaches the source's articles only if its job is kept. */
export async function leaveWorkWaiting({ client: { api }, act }, { sources }) {
  await api('POST', '/articles', [IMPORTS.waiting]);
  await api('PATCH', `/sources/${sources.watched.id}`, { tier: 'peer-trusted' });
  // No model answers, but the request is audited.
  await act('admin', 'tryModel').catch(() => {});
  if ((await api('GET', '/audit')).items.length === 0) throw new Error('No request to a model was audited.');
  if ((await api('GET', '/status')).pendingJobs === 0) throw new Error('No job is waiting.');
}

/** So that the store is the same whenever it is opened: nothing falls due, and nothing lapses. */
export const STOP_THE_CLOCK = `
  UPDATE sources SET next_crawl_at = '2999-01-01' WHERE next_crawl_at IS NOT NULL;
  UPDATE articles SET next_check_at = '2999-01-01' WHERE next_check_at IS NOT NULL;
  UPDATE one_time_links SET expires_at = '2999-01-01';
  UPDATE answers SET expires_at = '2999-01-01' WHERE expires_at IS NOT NULL;
  UPDATE subscriptions SET next_at = '2999-01-01' WHERE next_at IS NOT NULL;
  UPDATE messages SET created_at = '2999-01-01';
  DELETE FROM pgboss.job WHERE name IN ('crawl', 'upkeep');
  UPDATE pgboss.job SET keep_until = '2999-01-01'`;
