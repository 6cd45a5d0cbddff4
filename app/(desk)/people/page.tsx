import { WhoMayJoin } from '@/components/account/who-may-join';
import { ActionForm } from '@/components/forms/action-form';
import { Field, Select } from '@/components/forms/fields';
import { PAGE_SIZE, Pager, pageWindow } from '@/components/frame/pager';
import { Sheet } from '@/components/frame/sheet';
import { Age } from '@/components/text/age';
import { openInvitations } from '@/lib/auth/one-time-links';
import { ROLES } from '@/lib/auth/roles';
import { joiningDomains } from '@/lib/auth/single-sign-on';
import { listUsers } from '@/lib/auth/users';
import { oidcProvider } from '@/lib/web/oidc-provider';
import { page } from '@/lib/web/page';
import { changePerson, invite, resetPassword, setDomain, withdrawInvitation } from './actions';

const CHOICES = { reader: 'Reader', reviewer: 'Reviewer', admin: 'Admin' };

export default page('admin', async ({ runtime, query }) => {
  const { offset } = pageWindow(query);
  const people = await listUsers(runtime.db);
  return (
    <Sheet
      title="People"
      intro="Readers get full text and originals. Reviewers also decide on facts. Admins also manage sources, people and erasure. A change holds from a person's next request."
    >
      <ActionForm action={invite} submit="Make an invitation" reset className="row mb-6 items-end">
        <Field label="Email" name="email" type="email" required className="grow" />
        <Select label="Role" name="role" choices={CHOICES} />
      </ActionForm>
      <ul className="divide-y border-t border-ink">
        {people.slice(offset, offset + PAGE_SIZE).map(({ id, email, name, role, disabled, lastSeenAt }) => (
          <li key={id} className="space-y-2 py-3">
            <p className="row">
              <span className="font-medium break-all">{email}</span>
              <span className="meta">
                {name}
                {name && lastSeenAt && ' · '}
                {lastSeenAt && (
                  <>
                    seen <Age time={lastSeenAt} />
                  </>
                )}
              </span>
              {disabled && <span className="chip-warning">Disabled</span>}
            </p>
            <div className="row">
              <ActionForm action={changePerson} values={{ id }} submit="Set role" look="button-quiet" className="row">
                <select name="role" aria-label={`Role of ${email}`} defaultValue={role} className="input w-auto">
                  {ROLES.map((one) => (
                    <option key={one} value={one}>
                      {CHOICES[one]}
                    </option>
                  ))}
                </select>
              </ActionForm>
              <ActionForm
                action={changePerson}
                values={{ id, disabled: String(!disabled) }}
                submit={disabled ? 'Enable' : 'Disable'}
                look="button-quiet"
                className="row"
              />
              <ActionForm
                action={resetPassword}
                values={{ email }}
                submit="Reset password"
                look="button-quiet"
                className="row"
              />
            </div>
          </li>
        ))}
      </ul>
      <Pager query={query} more={people.length > offset + PAGE_SIZE} />
      <WhoMayJoin
        invitations={await openInvitations(runtime.db)}
        domains={oidcProvider(runtime.settings) && (await joiningDomains(runtime.db))}
        revoke={withdrawInvitation}
        setDomain={setDomain}
      />
    </Sheet>
  );
});
