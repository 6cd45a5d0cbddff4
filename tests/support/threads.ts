import { lone } from './stories';

/** Imports a public story of one report, and gives its id. */
export async function addStory(desk, subject, more = {}, publisher = 'one') {
  const item = lone(publisher, subject, { visibility: 'public', ...more });
  await desk.import([item]);
  return (await desk.db.article.findFirstOrThrow({ where: { url: item.url } })).storyId;
}

export const sourceIdOf = async (desk, name) =>
  (await desk.db.source.findFirstOrThrow({ where: { publisher: { name } } })).id;
