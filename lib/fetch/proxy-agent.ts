import { type ClientRequest, globalAgent as httpAgent, type Agent as NodeAgent } from 'node:http';
import { globalAgent as httpsAgent } from 'node:https';
import { Agent, type AgentConnectOpts } from 'agent-base';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { isLoopback } from '@/lib/core/loopback';
import type { Settings } from '@/lib/core/settings';

type ProxySettings = Pick<Settings, 'HTTP_PROXY' | 'HTTPS_PROXY' | 'NO_PROXY'>;

/** An entry of NO_PROXY stands for a host and its subdomains, on one port if it names one. */
function isExempt(host: string, port: number, noProxy: string): boolean {
  return noProxy
    .toLowerCase()
    .split(/[\s,]+/)
    .map((entry) => entry.replace(/^\*?\./, '').replace(new RegExp(`:${port}$`), ''))
    .some((name) => name === '*' || (name !== '' && `.${host}`.endsWith(`.${name}`)));
}

/** The proxy for a host that the operator chose, if it needs one. This machine never does. */
export function proxyFor(
  { HTTP_PROXY, HTTPS_PROXY, NO_PROXY = '' }: ProxySettings,
  { host = '', port, secureEndpoint }: Pick<AgentConnectOpts, 'host' | 'port' | 'secureEndpoint'>,
): string | undefined {
  if (isLoopback(host) || isExempt(host, port, `host.docker.internal,${NO_PROXY}`)) return undefined;
  return secureEndpoint ? (HTTPS_PROXY ?? HTTP_PROXY) : HTTP_PROXY;
}

/** For a library that uses `node:http`, which takes no dispatcher of undici's. */
export class ProxyAgent extends Agent {
  constructor(private readonly settings: ProxySettings) {
    super();
  }

  connect(_request: ClientRequest, target: AgentConnectOpts): NodeAgent {
    const proxy = proxyFor(this.settings, target);
    if (!proxy) return target.secureEndpoint ? httpsAgent : httpAgent;
    return target.secureEndpoint ? new HttpsProxyAgent(proxy) : new HttpProxyAgent(proxy);
  }
}
