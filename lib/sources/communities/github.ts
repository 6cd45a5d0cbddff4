import { z } from 'zod';
import { BroadsheetError } from '@/lib/core/errors';
import { DAY, fromNow } from '@/lib/core/time';
import type { Fetched } from '@/lib/fetch/create-fetcher';
import { cleanLine, GITHUB_MARKDOWN, type Item, MAX_NAME_LENGTH, MAX_TITLE_LENGTH, PLAIN_TEXT } from '../parse/item';
import { type ApiReader, jsonOf, readEach } from './api-reader';

const API = "GitHub's API";
/** A repository's first reading goes back this far. */
const BACKLOG = 7 * DAY;
/** For one list in one reading. The next reading goes on from there. */
const MOST_PAGES = 30;

const postSchema = z.object({
  id: z.int(),
  html_url: z.url({ protocol: /^https?$/ }),
  title: z.string().optional(),
  body: z.string().nullish(),
  user: z.object({ login: z.string() }).nullish(),
  created_at: z.iso.datetime({ offset: true }),
  updated_at: z.iso.datetime({ offset: true }),
});
type Post = z.infer<typeof postSchema>;
type Get = Parameters<ApiReader>[1];

/** For an address of the site or of an API: the API's address of the repository, its name, and the issue if one is meant. */
export function githubTarget({ origin, hostname, pathname }: URL): {
  repository: string;
  name: string;
  issue?: string;
} {
  const isSite = /^(?:www\.)?github\.com$/.test(hostname);
  const path = isSite ? `/repos${pathname}` : pathname;
  const [, root = '', name, issue] =
    /^(.*?\/repos\/([\w.-]+\/[\w.-]+?))(?:\.git)?(?:\/(?:issues|pulls?)(?:\/(\d+))?(?:\/.*)?)?\/?$/.exec(path) ?? [];
  if (!name)
    throw new BroadsheetError(
      'invalid_input',
      'Give the address of a repository or an issue, such as https://github.com/owner/name/issues/12.',
    );
  return { repository: (isSite ? 'https://api.github.com' : origin) + root, name, issue };
}

function nextPage({ headers, url }: Fetched): string | undefined {
  const next = /<([^<>]+)>; *rel="next"/.exec(headers.link ?? '')?.[1];
  return next && URL.parse(next)?.origin === new URL(url).origin ? next : undefined;
}

/** Every page, unless the rate limit or our own runs out first. */
async function readList(get: Get, first: string): Promise<{ posts: Post[]; isWhole: boolean }> {
  const posts: Post[] = [];
  let address: string | undefined = first;
  for (let page = 0; address && page < MOST_PAGES; page += 1) {
    const reply: Fetched = await get(address);
    posts.push(...readEach(jsonOf(reply, z.array(z.unknown()), API), postSchema));
    address = nextPage(reply);
    // One request is left for the list that follows.
    if (Number(reply.headers['x-ratelimit-remaining']) <= 1) break;
  }
  return { posts, isWhole: !address };
}

/** A comment does not borrow its issue's title, which would then stand under the commenter's tier. */
function itemOf(post: Post, name: string): Item {
  const number = /\/(\d+)(?:#|$)/.exec(post.html_url)?.[1] ?? '';
  const title = cleanLine(post.title ?? `A comment on ${name}#${number}`, MAX_TITLE_LENGTH);
  return {
    url: post.html_url,
    guid: String(post.id),
    title,
    // An account that was deleted is a stranger's.
    author: cleanLine(post.user?.login ?? 'ghost', MAX_NAME_LENGTH),
    publishedAt: new Date(post.created_at),
    content: Buffer.from(post.body || title),
    contentType: post.body ? GITHUB_MARKDOWN : PLAIN_TEXT,
    isTeaser: false,
    commentsUrl: post.html_url,
  };
}

export const readGithub: ApiReader = async (url, get, cursor) => {
  const { repository, name, issue } = githubTarget(url);
  const itemsOf = (posts: Post[]): Item[] => posts.map((post) => itemOf(post, name)).reverse();
  if (issue) {
    const opening = jsonOf(await get(`${repository}/issues/${issue}`), postSchema, API);
    const { posts } = await readList(get, `${repository}/issues/${issue}/comments?per_page=100`);
    return { title: `${name}#${issue}`, items: itemsOf([opening, ...posts]) };
  }
  const since = cursor ?? fromNow(-BACKLOG).toISOString();
  const changed = new URLSearchParams({ sort: 'updated', direction: 'asc', per_page: '100', since });
  const lists = [
    await readList(get, `${repository}/issues?state=all&${changed}`),
    await readList(get, `${repository}/issues/comments?${changed}`),
  ];
  const reached = (some: typeof lists): string[] => some.map(({ posts }) => posts.at(-1)?.updated_at ?? since).sort();
  // The issues were listed first, so one that changed meanwhile is no older than the last of them.
  const next = reached(lists.filter(({ isWhole }) => !isWhole))[0] ?? reached(lists.slice(0, 1))[0];
  return { title: name, items: itemsOf(lists.flatMap(({ posts }) => posts)), cursor: next };
};
