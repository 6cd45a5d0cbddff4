// PGlite is a single Postgres session, while Prisma, pg-boss and the commands each expect connections of their own.
// This front puts it behind a socket, so that they use the same driver as they do with a Postgres server.
//
// PGlite's own pglite-socket (0.3.4) is not safe for a pool. It mixes the messages of different connections, so a read
// can fail because of another's query, and an insert that breaks a unique index can report no error. This front also
// gives each connection its own search path, which is what keeps visitors to their views.
import { createServer, type Server, type Socket } from 'node:net';
import type { PGlite } from '@electric-sql/pglite';
import { searchPathIn } from '../session-settings';

const code = (letter: string): number => letter.charCodeAt(0);
const SYNC = code('S');
const QUERY = code('Q');
const TERMINATE = code('X');
const IDLE = code('I');
const COMPLETE = code('C');

const message = (type: string, body: string): Buffer => {
  const bytes = Buffer.from(`${type}....${body}`, 'latin1');
  bytes.writeInt32BE(body.length + 4, 1);
  return bytes;
};
const WELCOME = Buffer.concat([message('R', '\0\0\0\0'), message('Z', 'I')]);
const ROLLBACK = message('Q', 'ROLLBACK\0');

/** Calls back with each run of messages that ends in Sync or Query: the unit that must not be interleaved. */
function readRequests(socket: Socket, onRequest: (request: Buffer, searchPath?: string) => void): void {
  let arrived = [] as Buffer[];
  let size = 0;
  let wanted = 5;
  let request: Buffer[] = [];
  let greeted = false;
  let searchPath: string | undefined;
  socket.on('data', (chunk: Buffer) => {
    arrived.push(chunk);
    size += chunk.length;
    if (size < wanted) return;
    let rest = Buffer.concat(arrived);
    for (;;) {
      // Only the opening message has no type byte.
      wanted = rest.length < 5 ? 5 : greeted ? 1 + rest.readInt32BE(1) : rest.readInt32BE(0);
      if (rest.length < wanted) break;
      if (!greeted) {
        searchPath = searchPathIn(rest.toString('latin1', 0, wanted));
        socket.write(WELCOME);
      } else if (rest[0] === TERMINATE) socket.end();
      else request.push(rest.subarray(0, wanted));
      if (greeted && (rest[0] === SYNC || rest[0] === QUERY)) {
        onRequest(Buffer.concat(request), searchPath);
        request = [];
      }
      greeted = true;
      rest = rest.subarray(wanted);
    }
    [arrived, size] = [[rest], rest.length];
  });
}

/**
 * Lets many connections share PGlite's one session. A connection has the session from its request until Postgres
 * reports no transaction open; the others wait in order. One that drops in a transaction is rolled back.
 * Each has the search path that it asked for when it connected, as it would on a server.
 */
export function createSessionFront(pglite: PGlite): Server {
  const waiting: { socket: Socket; request: Buffer; searchPath?: string }[] = [];
  let owner: Socket | null = null;
  let serving = false;
  let sessionPath: string | undefined;

  async function run(request: Buffer): Promise<Buffer> {
    const parts: Buffer[] = [];
    await pglite.execProtocolRawStream(request, {
      syncToFs: false,
      onRawData: (bytes) => parts.push(Buffer.from(bytes)),
    });
    return Buffer.concat(parts);
  }

  /** Call it outside any transaction, whose rollback would undo it. */
  async function switchPath(path?: string): Promise<void> {
    if (path === sessionPath) return;
    const reply = await run(message('Q', `SET search_path TO ${path ?? 'DEFAULT'}\0`));
    if (reply[0] !== COMPLETE) throw new Error('Postgres refused the search path of a connection.');
    sessionPath = path;
  }

  async function serve(): Promise<void> {
    if (serving) return;
    serving = true;
    for (;;) {
      if (owner?.destroyed) {
        await run(ROLLBACK);
        owner = null;
      }
      const turn = waiting.findIndex(({ socket }) => owner === null || socket === owner);
      const [next] = turn < 0 ? [] : waiting.splice(turn, 1);
      if (!next) break;
      if (next.socket.destroyed) continue;
      await switchPath(next.searchPath);
      const reply = await run(next.request);
      // Every reply ends in ReadyForQuery, whose last byte is the transaction status.
      if (reply.at(-6) !== code('Z'))
        throw new Error(
          'Postgres gave up, most likely because the disk is full. Free some space, and it goes on by itself.',
        );
      owner = reply.at(-1) === IDLE ? null : next.socket;
      next.socket.write(reply);
    }
    serving = false;
  }

  return createServer((socket) => {
    socket.on('error', () => socket.destroy());
    socket.on('close', serve);
    readRequests(socket, (request, searchPath) => {
      waiting.push({ socket, request, searchPath });
      void serve();
    });
  });
}
