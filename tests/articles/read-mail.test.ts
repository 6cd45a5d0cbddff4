import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { unwrapText } from '@/lib/articles/documents/mail/unwrap-text';
import { itemsOfMail } from '@/lib/articles/documents/read-mail';
import { PARSE_TASKS } from '@/lib/articles/parse-tasks';
import { message, withFiles } from '../support/documents';

const FORWARDER = 'Ada Byron <ada@firm.example>';
const NEWS = 'Corncrake raised 40 million.';

const plain = (subject, text, from) => message(subject, text, from).replace('text/html', 'text/plain');
const withHeader = (header, source) => `${header}\r\n${source}`;

async function read(source) {
  const [item] = await itemsOfMail(Buffer.from(source));
  const content = await PARSE_TASKS.deriveContent(
    { ...item, origin: 'import' },
    { tier: 'external', productNameDenylist: [] },
  );
  return { ...content, publishedAt: item.publishedAt };
}

describe('encodings', () => {
  const PRICE = '€20 a month, for 10–20 seats';
  const quoted = (charset, text) =>
    withHeader('Content-Transfer-Encoding: quoted-printable', plain('Prices', text).replace('UTF-8', charset));

  it.each(['windows-1252', 'iso-8859-1', 'us-ascii', 'utf-8'])(
    'reads windows-1252 that is labelled %s',
    async (label) => expect((await read(quoted(label, '=8020 a month, for 10=9620 seats'))).text).toBe(PRICE),
  );

  it.each(['us-ascii', 'iso-8859-1'])('reads UTF-8 that is labelled %s', async (label) =>
    expect((await read(quoted(label, '=E2=82=AC20 a month, for 10=E2=80=9320 seats'))).text).toBe(PRICE),
  );

  it('keeps UTF-8 that has one broken character', async () =>
    expect((await read(quoted('utf-8', '=E2=82=AC20 =E2=82'))).text).toBe('€20 \ufffd'));

  it.each([
    [
      'an editor saved it as windows-1252',
      Buffer.from(plain('Prices', '\x8020 a month, for 10\x9620 seats'), 'latin1'),
    ],
    ['its lines end in CR', plain('Prices', PRICE).replaceAll('\r\n', '\r')],
    ['it has colour codes', plain('Prices', PRICE.replace('10', '\x1b[32m10\x1b[0m'))],
  ])('reads a message though %s', async (_, source) => expect((await read(source)).text).toBe(PRICE));

  it('reads windows-1252 in a subject and a name', async () => {
    const source = plain('=?windows-1252?Q?10=9620_seats?=', NEWS, '=?windows-1252?Q?Ada=92s?= <a@letters.example>');
    expect(await read(source)).toMatchObject({ title: '10–20 seats', author: 'Ada’s' });
  });
});

describe('addresses', () => {
  it.each(['61.2 mAP@0.5', 'whimbrel@2.1.0', 'AP@0.50-0.95', 'actions/cache@v4.1.dev', 'logo@2x.png', 'pkg@1.x'])(
    'leaves %s, which is none',
    async (words) =>
      expect(await read(plain(words, `It has ${words}.`))).toMatchObject({ title: words, text: `It has ${words}.` }),
  );

  it.each(['bo@163.com', 'Bo.Li+news@mail.firm.co.uk', 'bo@firm.internal', 'zoë@bücher.de'])(
    'hides %s',
    async (address) => expect((await read(plain('News', `Write to ${address}.`))).text).toBe('Write to (an address).'),
  );

  it("hides the subscriber's on any host", async () =>
    expect((await read(withHeader('Cc: bo@firm.intra', plain('News', 'For Bo@firm.intra')))).text).toBe(
      'For (an address)',
    ));

  it('takes no words with an address in Chinese', async () =>
    expect((await read(plain('News', '价格20元请联系bo@163.com购买'))).text).toBe('价格20元请联系(an address)购买'));

  it('leaves a sentence its end after a link', async () =>
    expect((await read(plain('News', 'See https://letters.example/me/p9Wd. It is new.'))).text).toBe(
      'See [QUARANTINED_URL: letters.example]. It is new.',
    ));
});

describe('a forwarded newsletter', () => {
  const SUBJECT = 'Chips this week';
  const FROM = 'The Chip Letter &lt;news@letters.example&gt;';
  const headers = `From: The Chip Letter <news@letters.example>\nDate: Mon, Mar 2, 2026 at 9:00 AM\nSubject: ${SUBJECT}\nTo: <ada@firm.example>`;
  const asText = (text, prefix = 'Fwd: ') => plain(prefix + SUBJECT, text, FORWARDER);
  const asHtml = (html, prefix = 'Fwd: ') => message(prefix + SUBJECT, html, FORWARDER);
  const letter = message(SUBJECT, `<p>${NEWS}</p>`).replace(/Date: .*/, 'Date: Mon, 2 Mar 2026 09:00:00 +0000');

  it.each([
    ['as text', asText(`Have a look.\n\n---------- Forwarded message ---------\n${headers}\n\n${NEWS}`)],
    ['under another subject', asText(`---------- Forwarded message ---------\n${headers}\n\n${NEWS}`, 'See ')],
    ['quoted', asText(`Begin forwarded message:\n\n${`${headers}\n\n${NEWS}`.replace(/^/gm, '> ')}`)],
    ['with a wrapped header', asText(`${headers.replace('<news', '<\nnews')}\n\n${NEWS}`)],
    ['twice', asText(`From: Bo <bo@firm.example>\nSubject: FW: ${SUBJECT}\n\nSee this.\n\n${headers}\n\n${NEWS}`)],
    [
      'with headers in German',
      asHtml(
        `<p>Schau mal.</p><hr><div><b>Von:</b> ${FROM}<br><b>Gesendet:</b> Montag, 2. März 2026 09:00<br><b>An:</b> Ada<br><b>Betreff:</b> ${SUBJECT}</div><p>${NEWS}</p>`,
        'WG: ',
      ),
    ],
    [
      'with headers in a table',
      asHtml(
        `<table><tr><th>Subject:</th><td>${SUBJECT}</td></tr><tr><th>Date:</th><td>Mon, 2 Mar 2026 09:00:00 +0000</td></tr><tr><th>From:</th><td>${FROM}</td></tr></table><p>${NEWS}</p>`,
      ),
    ],
    [
      'in a block quote',
      asHtml(
        `Look.<blockquote type="cite"><div>From: ${FROM}</div><div>Subject: ${SUBJECT}</div><div>Date: 2 March 2026 at 09:00:00 GMT</div><p>${NEWS}</p></blockquote>`,
      ),
    ],
    ['attached', withFiles(`Fwd: ${SUBJECT}`, 'Have a look.', [['message/rfc822', letter]], FORWARDER)],
    ['as a file, with no note', withFiles('', '', [['application/octet-stream; name=a.eml', letter]], FORWARDER)],
  ])('is the newsletter: %s', async (_, source) =>
    expect(await read(source)).toMatchObject({
      title: SUBJECT,
      author: 'The Chip Letter',
      text: NEWS,
      publishedAt: new Date('2026-03-02T09:00:00Z'),
    }),
  );

  it('is one of several that are attached', async () => {
    const files = [letter, message('Boards', '<p>They ship.</p>')].map((one) => ['message/rfc822', one]);
    const items = await itemsOfMail(Buffer.from(withFiles('Fwd:', '', files, FORWARDER)));
    expect(items.map(({ title }) => title)).toEqual([SUBJECT, 'Boards']);
  });

  it.each([
    ['headers', plain('A leak', `A court released this.\n\n${headers}\n\n${NEWS}`)],
    [
      'a forwarding',
      withHeader(
        'List-Id: <a.example>',
        plain('A leak', `A court released this.\n\n-- Forwarded message --\n${headers}`),
      ),
    ],
  ])('is not a newsletter that quotes %s', async (_, source) =>
    expect(await read(source)).toMatchObject({ title: 'A leak', text: expect.stringContaining('A court released') }),
  );
});

describe('plain text', () => {
  it('is whole again after wrapping at any usual column', () => {
    const words = fc.array(fc.constantFrom('the', 'model', 'Heron', '61.2', '20.', 'million,', 'infrastructure'), {
      minLength: 20,
      maxLength: 80,
    });
    fc.assert(
      fc.property(words, fc.integer({ min: 64, max: 80 }), (some, width) => {
        const sentence = `It ${some.join(' ')} ends.`;
        const lines = sentence.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)`, 'g'));
        expect(unwrapText(lines)).toEqual([sentence]);
      }),
      { seed: 1 },
    );
  });

  const FULL = 'Corncrake says that its boards will ship to customers in the spring of';
  it.each([
    ['a list', [`- ${FULL}`, '- next year.']],
    ['a numbered list', [`1. ${FULL}`, '2. Another year.']],
    ['headlines', [`${FULL} 2027`, '20 labs sign a letter']],
    ['a table', [`${FULL}    61`, 'heron    20.']],
    ['code', ['```', FULL, 'next year.', '```']],
    ['short lines', ['Best wishes,', 'the editors.']],
  ])('keeps the lines of %s', (_, lines) => expect(unwrapText(lines)).toEqual(lines));

  it('joins a range, an item and a quotation', async () => {
    const { text } = await read(
      plain('News', `${FULL} 10-\r\n20 days.\r\n\r\n- ${FULL}\r\n  2027.\r\n\r\n> ${FULL}\r\n> 2028.`),
    );
    expect(text).toBe(`${FULL} 10-20 days.\n\n- ${FULL} 2027.\n\n> ${FULL} 2028.`);
  });
});

describe('a footer', () => {
  it.each([
    plain(
      'News',
      `${NEWS}\n\nYou are receiving this because you signed up at our site, some time\nago. To unsubscribe, reply.\n\n1 High Street, Leeds`,
    ),
    plain('News', `${NEWS}\n\nUnsubscribe: https://letters.example/u/p9Wd`),
    message(
      'News',
      `<p>View this email in your browser</p><p>${NEWS}</p><p>© 2026 Chips</p><p><a href="/u">Unsubscribe</a> | Privacy</p>`,
    ),
    message('News', `<p>${NEWS} To unsubscribe, <a href="/u">click here</a>.</p>`),
    withHeader(
      'List-Unsubscribe: <https://letters.example/u>',
      message('News', `<p>${NEWS}</p><p>Hier <a href="https://letters.example/u">abmelden</a>.</p>`),
    ),
  ])('reaches neither the text nor the excerpt: %#', async (source) =>
    expect(await read(source)).toMatchObject({ text: NEWS, excerpt: NEWS }),
  );

  it.each(['Unsubscribe rates rose by 4%.', 'A new rule makes it easier to unsubscribe.', 'Copyright suits doubled.'])(
    'is not the news that %s',
    async (news) =>
      expect((await read(plain('News', `${NEWS}\n\n${news}\n\nUnsubscribe`))).text).toBe(`${NEWS}\n\n${news}`),
  );

  it('does not take a postscript with it', async () =>
    expect((await read(plain('News', `${NEWS}\n\nUnsubscribe\n\nP.S. It was 41 million.`))).text).toContain(
      '41 million',
    ));
});
