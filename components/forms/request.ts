export const UNREACHABLE = 'Broadsheet could not be reached. Check your connection and try again.';

/** An error reply, whose message is written for the person who asked. */
export class Refusal extends Error {}

/** Like `fetch`, but an error reply is thrown. A proxy's own error page is never shown. */
export async function request(address: RequestInfo | URL, options?: RequestInit): Promise<Response> {
  const reply = await fetch(address, options);
  if (reply.ok) return reply;
  const problem: { detail?: string } | null = await reply.json().catch(() => null);
  throw new Refusal(problem?.detail ?? 'Broadsheet is not answering just now. Try again shortly.');
}

/** What to tell a person of a request that failed. A browser's own words, such as "Failed to fetch", help nobody. */
export function describeFailedRequest(error: unknown, whenCutOff = UNREACHABLE): string {
  return error instanceof Refusal ? error.message : whenCutOff;
}
