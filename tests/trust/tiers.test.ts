import { describe, expect, it } from 'vitest';
import { classifyAuthorTrust, isExternalTier, TRUST_TIERS } from '@/lib/trust/tiers';

const people = {
  roster: { '@Keeper': 'owner', demoted: 'external', typo: 'onwer' },
  collaborators: ['@Helper', 'demoted', 'typo', ''],
};

describe('classifyAuthorTrust', () => {
  it.each(['keeper', '@KEEPER', ' Keeper ', '/u/keeper', 'u/Keeper'])('finds %j in the roster', (login) => {
    expect(classifyAuthorTrust(login, people)).toBe('owner');
  });

  it('trusts a collaborator, unless the roster says otherwise', () => {
    expect(classifyAuthorTrust('helper', people)).toBe('repo-trusted');
    expect(classifyAuthorTrust('demoted', people)).toBe('external');
  });

  it.each([
    'stranger',
    'constructor',
    '__proto__',
    'k\u0435eper',
    '\u212aeeper',
    'ｋｅｅｐｅｒ',
    'keep\u200ber',
    'typo',
  ])('gives %j no trust', (login) => {
    expect(classifyAuthorTrust(login, people)).toBe('external');
  });

  it.each(['', ' ', '@', null, undefined])('leaves the login %j unclassified', (login) => {
    expect(classifyAuthorTrust(login, people)).toBe('unclassified');
  });

  it('takes the lower tier of a login listed twice', () => {
    expect(classifyAuthorTrust('a', { roster: { a: 'owner', '@A': 'external' } })).toBe('external');
  });
});

describe('isExternalTier', () => {
  it('holds for the two lowest tiers only', () => {
    expect(TRUST_TIERS.filter(isExternalTier)).toEqual(['external', 'unclassified']);
  });

  it.each([null, undefined, '', 'Owner', 'constructor'])('fails closed on %j', (tier) => {
    expect(isExternalTier(tier)).toBe(true);
  });
});
