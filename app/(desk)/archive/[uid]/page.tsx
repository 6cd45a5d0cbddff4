import { redirect } from 'next/navigation';
import { EraseForm } from '@/components/archive/erase-form';
import { EvidenceForm } from '@/components/archive/evidence-form';
import { Warnings } from '@/components/articles/article-warnings';
import { Section, Sheet } from '@/components/frame/sheet';
import { LocalTime } from '@/components/text/local-time';
import { findErasure } from '@/lib/archive/tombstones';
import {
  inertText,
  isMessage,
  MAX_SHOWN_BYTES,
  viewOriginal,
  WHY_MESSAGES_ARE_CLOSED,
} from '@/lib/archive/view-original';
import { PDF } from '@/lib/sources/parse/item';
import { plural, shorten } from '@/lib/text/strings';
import { previewErasure } from '@/lib/upkeep/preview-erasure';
import { page } from '@/lib/web/page';
import { erase } from '../actions';

export default page('reader', async ({ runtime: { db }, person, params: { uid }, query }) => {
  const erasure = await findErasure(db, uid);
  if (erasure)
    return (
      <Sheet
        title="This original was erased"
        kicker="Tombstone"
        intro={
          <>
            By {erasure.by}, on <LocalTime time={erasure.erasedAt} />.
          </>
        }
      >
        <p dir="auto" className="copy">
          {erasure.reason}
        </p>
        <p className="meta mt-3 break-all">
          SHA-256 <code>{uid}</code>
        </p>
      </Sheet>
    );
  const forAdmin = person.role === 'admin';
  if (!forAdmin && (await isMessage(db, uid)))
    return <Sheet title="Only an admin can open this original" intro={WHY_MESSAGES_ARE_CLOSED} />;
  const { details, content } = await viewOriginal(db, uid, { forAdmin });
  // A citation comes by way of this page, so that a visitor is asked to sign in.
  const isPdf = details.sightings[0]?.contentType === PDF;
  if (isPdf && Number(query.pdfPage) > 0) redirect(`/api/v1/archive/${uid}/pdf#page=${Number(query.pdfPage)}`);
  return (
    <Sheet title={shorten(details.title || 'Untitled', 200)} kicker="Original, as published">
      <div className="space-y-4">
        <p className="meta break-all">
          SHA-256 <code>{details.archiveUid}</code>
        </p>
        <p className="row">
          <a className="button-quiet" href={`/api/v1/archive/${details.archiveUid}/content`}>
            Download {plural(details.bytes, 'byte')}
          </a>
          {isPdf && (
            <a className="button-quiet" href={`/api/v1/archive/${details.archiveUid}/pdf`}>
              Open the PDF
            </a>
          )}
        </p>
        <Warnings codes={details.injectionFlags} />
        {!isPdf && (
          <pre
            role="region"
            aria-label="The original"
            tabIndex={0}
            className="max-h-[36rem] overflow-y-auto bg-card p-4 text-[0.8125rem] wrap-anywhere whitespace-pre-wrap"
          >
            {inertText(content, details.sightings[0]?.contentType)}
          </pre>
        )}
        {!isPdf && details.bytes > MAX_SHOWN_BYTES && (
          <p className="meta">Only the start is shown. The download has it all.</p>
        )}
      </div>
      <Section title="Where it was seen">
        <ul className="divide-y text-sm">
          {details.sightings.map(({ seenAt, url, author, contentType, sourceId, articleId }, index) => (
            <li key={index} className="py-2 first:pt-0">
              <p className="break-all">{url}</p>
              <p className="meta row">
                <LocalTime time={seenAt} />
                {author && <bdi>By {author}</bdi>}
                <span>{contentType}</span>
                <a className="link" href={`/sources/${sourceId}`}>
                  Source
                </a>
                {articleId && (
                  <a className="link" href={`/articles/${articleId}`}>
                    Article
                  </a>
                )}
              </p>
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Evidence">
        <p>
          One file has these bytes, their address, and a proof that this desk recorded them and has not changed them. It
          does not show that the publisher served them.
        </p>
        <EvidenceForm action={`/api/v1/archive/${details.archiveUid}/evidence`} />
      </Section>
      {person.role === 'admin' && (
        <EraseForm
          action={erase}
          what="original"
          id={details.archiveUid}
          losses={await previewErasure(db, 'original', details.archiveUid)}
        />
      )}
    </Sheet>
  );
});
