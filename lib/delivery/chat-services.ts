// What each chat service accepts. Outside text stays text in all of them.
import { checkpointParts, type Sealed } from './render';

export interface ChatService {
  /** Of its incoming webhooks. The host tells less, since some are self-hosted or have many. */
  path: RegExp;
  /** Of the JSON, which is never shorter than the text in it. */
  maxLength: number;
  body(words: Sealed): object;
}

interface Markup {
  plain(text: string): string;
  bold(text: string): string;
  link(url: string, text: string): string;
}

const LOOKALIKES: Record<string, string> = {
  '*': '∗',
  _: 'ˍ',
  '~': '∼',
  '`': 'ˋ',
  '|': '∣',
  '<': '‹',
  '>': '›',
  '[': '［',
  ']': '］',
};
const withLookalikes = (text: string): string => text.replace(/[*_~`|<>[\]]/g, (sign) => LOOKALIKES[sign] ?? '');

/** Slack and Google Chat have no way to escape their signs. */
const ANGLED: Markup = {
  plain: withLookalikes,
  bold: (text) => `*${text}*`,
  link: (url, text) => `<${url}|${text}>`,
};

/** Discord shows a backslash in a link's text, so only a sign that starts a line is escaped. */
const MARKDOWN: Markup = {
  plain: (text) =>
    withLookalikes(text)
      .replaceAll('\\', '∖')
      .replace(/^[#+=-]/, '\u2060$&'),
  bold: (text) => `**${text}**`,
  link: (url, text) => `[${text}](${url})`,
};

function fencedCheckpoint({ checkpoint }: Pick<Sealed, 'checkpoint'>): string {
  if (!checkpoint) return '';
  const [intro, note, key] = checkpointParts(checkpoint);
  return [intro, '```', note, '```', key].join('\n');
}

function textOf({ subject, sections, notice, checkpoint }: Sealed, { plain, bold, link }: Markup): string {
  const paragraphs = sections.flatMap(({ title, items }) => [
    title && `_${title}_`,
    ...items.map((item) =>
      [bold(link(item.url, plain(item.title))), plain(item.summary), plain(item.comment ?? ''), plain(item.credit)]
        .filter(Boolean)
        .join('\n'),
    ),
  ]);
  return [subject && bold(plain(subject)), ...paragraphs, fencedCheckpoint({ checkpoint }), notice]
    .filter(Boolean)
    .join('\n\n');
}

/** A TextRun, unlike a TextBlock, is not read as Markdown. */
function adaptiveCard({ subject, sections, notice = '', checkpoint }: Sealed): object {
  const line = (text: string, look: object = {}): object[] =>
    text ? [{ type: 'RichTextBlock', inlines: [{ type: 'TextRun', text: text.replaceAll('<', '‹'), ...look }] }] : [];
  const body = sections.flatMap(({ title, items }) => [
    ...line(title, { italic: true }),
    ...items.flatMap((item) => [
      ...line(item.title, { weight: 'Bolder', selectAction: { type: 'Action.OpenUrl', url: item.url } }),
      ...line(item.summary),
      ...line(item.comment ?? '', { italic: true }),
      ...line(item.credit, { isSubtle: true }),
    ]),
  ]);
  const proof = (checkpoint ? checkpointParts(checkpoint) : []).flatMap((part) => line(part, { isSubtle: true }));
  return {
    type: 'AdaptiveCard',
    version: '1.4',
    body: [...line(subject, { size: 'Large' }), ...body, ...proof, ...line(notice)],
  };
}

const DISCORD: ChatService = {
  path: /\/api\/(?:v\d+\/)?webhooks\/\d+\/[^/]+\/?$/,
  maxLength: 4096,
  body: (words) => ({
    content: MARKDOWN.bold(MARKDOWN.plain(words.subject)),
    // An embed holds twice what `content` does.
    embeds: [{ description: textOf({ ...words, subject: '' }, MARKDOWN) }].filter(({ description }) => description),
    allowed_mentions: { parse: [] },
  }),
};

const GOOGLE_CHAT: ChatService = {
  path: /^\/v1\/spaces\/[^/]+\/messages$/,
  maxLength: 10_000,
  body: (words) => ({ text: textOf(words, ANGLED) }),
};

const TEAMS: ChatService = {
  path: /\/triggers\/manual\/paths\/invoke\/?$|^\/webhookb2\//,
  // It takes 28 KB, and counts two bytes for each character.
  maxLength: 13_000,
  body: (words) => ({
    type: 'message',
    attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content: adaptiveCard(words) }],
  }),
};

const MATTERMOST: ChatService = {
  path: /\/hooks\/[a-z\d]{26}$/,
  maxLength: 16_000,
  body: (words) => ({ text: textOf(words, MARKDOWN) }),
};

const SLACK: ChatService = {
  path: /./,
  maxLength: 40_000,
  body: (words) => ({
    text: textOf(words, { ...ANGLED, plain: (text) => withLookalikes(text).replaceAll('&', '&amp;') }),
    unfurl_links: false,
    unfurl_media: false,
  }),
};

/** Discord takes Slack's form at this address, and makes its text the `content` of a message. */
const DISCORD_AS_SLACK: ChatService = {
  ...SLACK,
  path: /\/api\/(?:v\d+\/)?webhooks\/\d+\/[^/]+\/slack\/?$/,
  maxLength: 2000,
};

/** Any other address gets Slack's form, which many services copy. */
export function chatServiceAt(url: string): ChatService {
  const { pathname } = new URL(url);
  return [DISCORD, DISCORD_AS_SLACK, GOOGLE_CHAT, TEAMS, MATTERMOST].find(({ path }) => path.test(pathname)) ?? SLACK;
}
