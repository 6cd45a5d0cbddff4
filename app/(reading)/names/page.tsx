import { EntityChips } from '@/components/entities/entity-chips';
import { CategoryField } from '@/components/entities/review-name';
import { ActionForm } from '@/components/forms/action-form';
import { Field } from '@/components/forms/fields';
import { QueryBox } from '@/components/forms/query-box';
import { Pager, pageWindow } from '@/components/frame/pager';
import { Empty, Section, Sheet } from '@/components/frame/sheet';
import { hasRole } from '@/lib/auth/roles';
import { parseInput } from '@/lib/core/parse-input';
import { entitiesQuery, listEntities } from '@/lib/entities/entities';
import { page } from '@/lib/web/page';
import { add } from './actions';

const NAMES_SHOWN = 100;

export default page('anyone', async ({ runtime: { db }, person, query }) => {
  const cursor = String(pageWindow(query, NAMES_SHOWN).offset);
  const { items, next } = await listEntities(db, parseInput(entitiesQuery, { q: query.q, limit: NAMES_SHOWN, cursor }));
  return (
    <Sheet title="Names" intro="Every model and lab has a page, and so has any name that three publishers use.">
      <form role="search" className="mb-6">
        <QueryBox label="Find a name" submit="Find" defaultValue={query.q} />
      </form>
      {items.length > 0 ? (
        <EntityChips entities={items} />
      ) : (
        <Empty>No name was found. Search the articles for it, or ask a reviewer to add it.</Empty>
      )}
      <Pager query={query} more={next !== null} />
      {hasRole(person, 'reviewer') && (
        <Section title="Add a name">
          <ActionForm action={add} submit="Add">
            <Field label="Name" name="name" required hint="Visitors see it too. Adding a hidden name brings it back." />
            <CategoryField />
          </ActionForm>
        </Section>
      )}
    </Sheet>
  );
});
