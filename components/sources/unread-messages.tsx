import Link from 'next/link';
import type { ReactNode } from 'react';
import type { UnreadMessage } from '@/lib/archive/unread-messages';
import { LocalTime } from '../text/local-time';

export function UnreadMessages({ messages }: { messages: UnreadMessage[] }): ReactNode {
  return (
    <ul className="space-y-3">
      {messages.map(({ archiveUid, subject, sender, seenAt, isTooLarge }) => (
        <li key={archiveUid}>
          <Link href={`/archive/${archiveUid}`}>{subject || 'No subject'}</Link>
          <p className="meta">
            {sender && `${sender} · `}
            <LocalTime time={seenAt} /> ·{' '}
            {isTooLarge
              ? 'It is too large, so only its headers are archived. Open it in your mail program.'
              : 'It has no text, or could not be read. It is archived whole, with any attachment.'}
          </p>
        </li>
      ))}
    </ul>
  );
}
