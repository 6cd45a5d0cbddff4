import type { Access } from '@/lib/auth/roles';

export interface Destination {
  href: string;
  label: string;
  access: Access;
}

export const SECTIONS: Destination[] = [
  { href: '/', label: 'Front page', access: 'anyone' },
  { href: '/ask', label: 'Ask', access: 'anyone' },
  { href: '/search', label: 'Search', access: 'anyone' },
  { href: '/capabilities', label: 'Models', access: 'anyone' },
  { href: '/briefing', label: 'Briefing', access: 'reader' },
  { href: '/review', label: 'Review', access: 'reviewer' },
];

/** Behind the "Desk" menu. */
export const DESK: Destination[] = [
  { href: '/check', label: 'Check a draft', access: 'reader' },
  { href: '/saved', label: 'Saved stories', access: 'reader' },
  { href: '/following', label: 'Following and muted', access: 'reader' },
  { href: '/alerts', label: 'Alerts and digests', access: 'reader' },
  { href: '/names', label: 'Names', access: 'reader' },
  { href: '/sources', label: 'Sources', access: 'reader' },
  { href: '/archive', label: 'Archive', access: 'reader' },
  { href: '/audit', label: 'Model calls', access: 'reviewer' },
  { href: '/status', label: 'Status', access: 'admin' },
  { href: '/denylist', label: 'Denied names', access: 'admin' },
  { href: '/people', label: 'People', access: 'admin' },
  { href: '/account', label: 'Your account', access: 'reader' },
];
