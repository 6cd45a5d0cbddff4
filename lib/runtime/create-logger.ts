import { destination, pino, type Logger } from 'pino';
import { messageOf } from '@/lib/core/errors';
import type { Settings } from '@/lib/core/settings';
import { forTerminal } from '@/lib/text/strings';

// Errors from the database and from the model SDK carry queries, prompts and keys in their other fields.
function describeError(error: unknown): object {
  const { name, code, stack } = (error ?? {}) as NodeJS.ErrnoException;
  return {
    name,
    code,
    message: messageOf(error).slice(0, 500),
    at: stack
      ?.split('\n')
      .filter((line) => /^\s+at /.test(line))
      .slice(0, 4)
      .map((line) => line.trim()),
  };
}

function forPeople(line: string): void {
  const { level, msg, err } = JSON.parse(line) as { level: string; msg: string; err?: { message: string } };
  process.stderr.write(`${forTerminal(`${level}: ${msg}${err ? `: ${err.message}` : ''}`)}\n`);
}

/** JSON lines on standard error, or plain lines if a person is watching it. */
export function createLogger({ BROADSHEET_LOG_LEVEL: level }: Settings): Logger {
  const options = {
    level,
    base: { pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label: string) => ({ level: label }) },
    serializers: { err: describeError },
  };
  return pino(options, process.stderr.isTTY ? { write: forPeople } : destination({ fd: 2, sync: true }));
}
