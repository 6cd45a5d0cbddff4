'use client';

import { useState, type ChangeEvent, type ReactNode } from 'react';
import type { ImportResult } from '@/lib/ingest/import-articles';
import { plural } from '@/lib/text/strings';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { Outcome } from '../forms/action-form';

type Reply = Partial<ImportResult> & { detail?: string };

/** Sends a file to an import route. The server reads it as fast as it stores it, so the upload's progress is the import's. */
export function UploadForm({
  label,
  accept,
  route,
  noun,
}: {
  label: string;
  accept: string;
  route: string;
  noun: string;
}): ReactNode {
  const [progress, setProgress] = useState<number | null>(null);
  const [reply, setReply] = useState<Reply>({});
  const { created, existing, articles = [], failed = [], failedCount = 0, notices = [], detail } = reply;
  const isOneItem = created === 0 && existing === 0 && failedCount === 1;

  function upload({ target }: ChangeEvent<HTMLInputElement>): void {
    const file = target.files?.[0];
    if (!file) return;
    // `fetch` cannot report an upload's progress.
    const request = new XMLHttpRequest();
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded, total }) => setProgress(loaded / total);
    request.onloadend = () => {
      setReply(
        request.response ?? {
          detail: 'The upload was cut off. What had arrived is kept, and sending the file again is harmless.',
        },
      );
      setProgress(null);
      target.value = '';
    };
    request.open('POST', route);
    request.send(file);
    setReply({});
    setProgress(0);
  }

  return (
    <div className="space-y-3">
      <label className="block space-y-1 text-sm font-medium">
        <span className="block">{label}</span>
        <input
          type="file"
          accept={accept}
          onChange={upload}
          disabled={progress !== null}
          className="max-w-full font-normal text-muted file:me-3 file:cursor-pointer file:rounded-sm file:border file:border-muted/50 file:px-3 file:py-2 file:font-medium file:text-ink"
        />
      </label>
      {progress !== null && (
        <progress aria-label="Importing" value={progress < 1 ? progress : undefined} className="w-full" />
      )}
      <Outcome
        error={detail}
        message={
          created === undefined
            ? undefined
            : `${plural(created, `new ${noun}`)}, ${existing} already here${failedCount > 0 ? `, ${failedCount.toLocaleString('en')} refused` : ''}.`
        }
      />
      {articles.length > 0 && (
        <ul className="space-y-1 text-sm">
          {articles.map(({ id, title }) => (
            <li key={id}>
              <a dir="auto" className="link" href={`/articles/${id}`}>
                {withoutMarkers(title)}
              </a>
            </li>
          ))}
        </ul>
      )}
      {notices.map((notice) => (
        <p key={notice} className="notice">
          {notice}
        </p>
      ))}
      {failed.length > 0 && (
        <ul className="notice">
          {failed.map(({ line, reason }, index) => (
            <li key={index}>{isOneItem ? reason : `Line ${line}: ${reason}`}</li>
          ))}
          {failedCount > failed.length && <li>… and {plural(failedCount - failed.length, 'more line')}.</li>}
        </ul>
      )}
    </div>
  );
}
