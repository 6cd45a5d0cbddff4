import { removeWhere } from './remove-hidden';

const PAGE_FURNITURE =
  'nav, aside, dialog, [role="navigation"], [role="banner"], [role="contentinfo"], [role="complementary"], [role="dialog"], [role="search"]';
const PAGE_NAMES =
  / (ads?|advert\w*|adsbygoogle|sponsored|cookies?|consent|gdpr|breadcrumbs?|navbar|newsletter|share|sharing) /;
const ARTICLE_FURNITURE = `${PAGE_FURNITURE}, footer, figcaption, button`;
const ARTICLE_NAMES =
  / (captions?|credits?|byline|author|bio|related\w*|recommend\w*|promo|subscribe|subscription|signup|social|sharedaddy|tags|comments|dateline|timestamp|disclaimer|trending|popular|read more|read next) /;
/** An element with more of the page's prose than this holds the content, whatever it is called. */
const MAX_SHARE_OF_PROSE = 0.4;

/** The words of an element's class and id, with a space on each side of each. */
function namesOf(element: Element): string {
  const names = `${element.getAttribute('class') ?? ''} ${element.getAttribute('id') ?? ''}`;
  return ` ${names
    .replace(/([a-z])(?=[A-Z])/g, '$1 ')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')} `;
}

/** For each element, the length of its text outside links. */
function measureProse(root: Element): Map<Node, number> {
  const lengths = new Map<Node, number>();
  const measure = (node: Node): number => {
    if (node.nodeType === node.TEXT_NODE) return node.textContent?.trim().length ?? 0;
    const length = node.nodeName === 'A' ? 0 : [...node.childNodes].reduce((sum, child) => sum + measure(child), 0);
    lengths.set(node, length);
    return length;
  };
  measure(root);
  return lengths;
}

function removeFurniture(body: Element, isFurniture: (element: Element) => boolean): void {
  const prose = measureProse(body);
  const limit = (prose.get(body) ?? 0) * MAX_SHARE_OF_PROSE;
  removeWhere(body, (element) => (prose.get(element) ?? 0) <= limit && isFurniture(element));
}

/** Removes what surrounds any page's content: menus, advertisements and banners. */
export function removePageFurniture(body: Element): void {
  removeFurniture(body, (element) => {
    const isPageEdge = /^(header|footer)$/.test(element.localName) && !element.closest('main, article, section');
    return isPageEdge || element.matches(PAGE_FURNITURE) || PAGE_NAMES.test(namesOf(element));
  });
}

/** Also removes what surrounds an article's text: captions, bylines, and boxes that lead elsewhere. */
export function removeArticleFurniture(body: Element): void {
  removeFurniture(body, (element) => {
    const names = namesOf(element);
    return element.matches(ARTICLE_FURNITURE) || PAGE_NAMES.test(names) || ARTICLE_NAMES.test(names);
  });
}
