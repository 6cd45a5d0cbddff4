import type { ReactNode } from 'react';
import { RichText } from '@/components/text/rich-text';
import type { EntityRef } from '@/lib/entities/entities';
import { entityHref } from '@/lib/web/href';

/** Outside text in which the first use of each known name leads to its page. */
export function NamedText({
  text,
  names,
}: {
  text: string;
  names: readonly (EntityRef & { written: string })[];
}): ReactNode {
  for (const entity of names.toSorted((a, b) => b.written.length - a.written.length)) {
    const start = text.indexOf(entity.written);
    const end = start + entity.written.length;
    const isWhole = !/[\w-]/.test(text.charAt(start - 1)) && !/^(?:\w|[.-]\w)/.test(text.slice(end, end + 2));
    if (start < 0 || !isWhole || /\[[^\]]*$/.test(text.slice(0, start))) continue;
    const rest = names.filter((other) => other !== entity);
    return (
      <>
        <NamedText text={text.slice(0, start)} names={rest} />
        <a className="link decoration-dotted" href={entityHref(entity)}>
          {entity.written}
        </a>
        <NamedText text={text.slice(end)} names={rest} />
      </>
    );
  }
  return <RichText text={text} />;
}
