export const NEAR_MATCHES = 'Near matches';
export const NEAR_MATCHES_NOTE = 'These lack some of your words.';
