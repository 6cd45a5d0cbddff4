/** Whose words these are. A page that a community post links to is not the community's. */
export function bylineOf({ publisher, linkedDomain }: { publisher: string; linkedDomain: string | null }): string {
  return linkedDomain ? `${linkedDomain}, via ${publisher}` : publisher;
}
