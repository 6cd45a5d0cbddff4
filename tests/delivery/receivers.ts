import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { serve } from '../support/site';

export async function startMailbox() {
  const mails = [];
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    onData: (stream, { envelope }, done) =>
      simpleParser(stream).then(
        (mail) => (mails.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) }), done()),
      ),
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const settings = {
    SMTP_URL: `smtp://127.0.0.1:${server.server.address().port}`,
    BROADSHEET_MAIL_FROM: 'desk@example.org',
  };
  return { mails, settings, close: () => new Promise((done) => server.close(done)) };
}

/** Answers with its `status`, which a test may change. */
export async function startReceiver() {
  const receiver = { status: 200, posts: [] };
  const server = await serve(async (request, response) => {
    receiver.posts.push({ path: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(receiver.status, { location: '/elsewhere' }).end();
  });
  return Object.assign(receiver, server);
}
