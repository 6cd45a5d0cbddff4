import { Command } from 'commander';
import { createToken } from '@/lib/auth/tokens';
import { userByEmail } from '@/lib/auth/users';
import { print, withRuntime } from '../terminal';

export function tokenCommand(): Command {
  const token = new Command('token').description('manage API tokens');
  token
    .command('create <email>')
    .description("print a new API token with that user's role")
    .option('--name <name>', 'what it is for', 'Made in a terminal')
    .action((email: string, { name }: { name: string }) =>
      withRuntime(async ({ db }) => print(await createToken(db, (await userByEmail(db, email)).id, name))),
    );
  return token;
}
