import { withoutMarkers } from '@/lib/trust/quarantine-marker';

export interface Credited {
  publisher: string;
  linkedDomain: string | null;
  inThread?: boolean;
  author?: string | null;
  tier?: string;
}

/** Whose words these are. A page that a community post links to is not the community's, and a comment is its author's. */
export function bylineOf({ publisher, linkedDomain, inThread, author, tier }: Credited): string {
  if (inThread && author) return `${withoutMarkers(author)} (${tier}) on ${publisher}`;
  return linkedDomain ? `${withoutMarkers(linkedDomain)}, via ${publisher}` : publisher;
}
