import { randomBytes } from 'node:crypto';
import type { Settings } from '@/lib/core/settings';

/** Sent with every response. The policy lets a page load nothing from, and send nothing to, anyone else. */
export function securityHeaders(settings: Settings, dev: boolean): Record<string, string> {
  const nonce = `'nonce-${randomBytes(16).toString('base64')}'`;
  const policy = [
    "default-src 'self'",
    `script-src ${nonce} 'strict-dynamic'${dev ? " 'unsafe-eval'" : ''}`,
    `style-src 'self' ${dev ? "'unsafe-inline'" : nonce}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ];
  return {
    'content-security-policy': policy.join('; '),
    'x-content-type-options': 'nosniff',
    'x-frame-options': 'DENY',
    // One-time links and permalinks are secrets in the address.
    'referrer-policy': 'same-origin',
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-resource-policy': 'same-origin',
    'permissions-policy': 'camera=(), microphone=(), geolocation=()',
    ...(settings.BROADSHEET_PUBLIC_URL?.startsWith('https:') && { 'strict-transport-security': 'max-age=31536000' }),
  };
}
