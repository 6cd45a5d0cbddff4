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
  { href: '/review', label: 'Review', access: 'reviewer' },
];

/** Behind the "Desk" menu. */
export const DESK: Destination[] = [
  { href: '/sources', label: 'Sources', access: 'reader' },
  { href: '/archive', label: 'Archive', access: 'reader' },
  { href: '/denylist', label: 'Denied names', access: 'admin' },
  { href: '/people', label: 'People', access: 'admin' },
  { href: '/account', label: 'Your account', access: 'reader' },
];
