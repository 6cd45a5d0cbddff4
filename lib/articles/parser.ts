import type { Context } from '@/lib/context';
import type { Tasks } from './parse-tasks';

export interface Parser {
  run<Name extends keyof Tasks>(name: Name, ...args: Parameters<Tasks[Name]>): Promise<ReturnType<Tasks[Name]>>;
  close(): Promise<void>;
}

export interface ParserContext extends Context {
  parser: Parser;
}
