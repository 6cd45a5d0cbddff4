export const ROLES = ['reader', 'reviewer', 'admin'] as const;

export type Role = (typeof ROLES)[number];

/** Who may call something. `everyone` stays open in private mode; `anyone` then needs a sign-in. */
export type Access = 'everyone' | 'anyone' | Role;

export function hasRole(person: { role: Role } | null, least: Role): boolean {
  return person !== null && ROLES.indexOf(person.role) >= ROLES.indexOf(least);
}
