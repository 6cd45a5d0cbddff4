import { Command } from 'commander';
import type { Role } from '@/lib/auth/roles';
import { createUser, setPassword, userByEmail } from '@/lib/auth/users';
import { print, readPassword, withRuntime } from '../terminal';

export function userCommand(): Command {
  const user = new Command('user').description('manage accounts');
  user
    .command('create <email>')
    .description('make an account; the password is read from standard input')
    .option('--role <role>', 'reader, reviewer or admin', 'reader')
    .action(async (email: string, { role }: { role: Role }) => {
      const password = await readPassword();
      await withRuntime(async ({ db }) => {
        const created = await createUser(db, { email, role, password });
        print(`Made ${created.email}, with the role ${created.role}.`);
      });
    });
  user
    .command('reset-password <email>')
    .description('set a new password, read from standard input, and end their sessions')
    .action(async (email: string) => {
      const password = await readPassword();
      await withRuntime(async ({ db }) => setPassword(db, (await userByEmail(db, email)).id, password));
      print('The password is changed.');
    });
  return user;
}
