export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function shift(time: Date, milliseconds: number): Date {
  return new Date(time.getTime() + milliseconds);
}

export function fromNow(milliseconds: number): Date {
  return shift(new Date(), milliseconds);
}

export function isoDay(time: Date): string {
  return time.toISOString().slice(0, 10);
}

export function startOfDay(time: Date): Date {
  return new Date(Math.floor(time.getTime() / DAY) * DAY);
}

export const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'] as const;
