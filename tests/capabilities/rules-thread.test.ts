import { expect, it } from 'vitest';
import { createParser } from '@/lib/articles/create-parser';
import { extractFacts } from '@/lib/capabilities/extract-facts';
import { useDesk } from '../support/desk';
import { announcement, waitingOn } from '../support/reviewing';

const desk = useDesk({}, { workers: false });

it('gives up on an article that outruns the thread, with a warning, and can read it given time', async () => {
  await desk.import([announcement('Heron 2', 'Heron 2 has a context window of 64K tokens.')]);
  const { id: articleId } = await desk.db.article.findFirstOrThrow();

  const parser = createParser(0);
  await extractFacts({ ...desk, parser }, { articleId }).finally(parser.close);
  expect(await waitingOn(desk, 'Heron 2')).toEqual([]);
  expect(JSON.stringify(desk.logs)).toContain('No facts were taken from an article');

  await extractFacts(desk, { articleId });
  expect(await waitingOn(desk, 'Heron 2')).toMatchObject([{ value: 64_000 }]);
});
