import { t } from '../../../language'
import type { Endpoint } from '../../api/server-address'
import { spellEndpoint } from './endpoint'
import { ConnectError } from './errors'

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? ''
}

export function cancelled(): ConnectError {
  return new ConnectError('cancelled', t('Cancelled.'))
}

export function timedOut(endpoint: Endpoint): ConnectError {
  return new ConnectError(
    'timeout',
    t('{address} did not answer in time. Check the address, and any firewall or VPN on the way.', {
      address: spellEndpoint(endpoint),
    }),
  )
}

export function refused(endpoint: Endpoint): ConnectError {
  return new ConnectError(
    'refused',
    t('Nothing is listening at {address}. Check the port, and that the server is running.', {
      address: spellEndpoint(endpoint),
    }),
  )
}

export function networkFailure(error: Error, endpoint: Endpoint): ConnectError {
  if (error instanceof ConnectError) return error
  const code = codeOf(error)
  if (code === 'ECONNREFUSED') return refused(endpoint)
  if (code === 'ETIMEDOUT') return timedOut(endpoint)
  if (code === 'ENOTFOUND' || code.startsWith('EAI_'))
    return new ConnectError(
      'dns',
      t('No host named {host} was found. Check the spelling, and your network or VPN.', {
        host: endpoint.host,
      }),
    )
  return new ConnectError(
    'unreachable',
    t('{address} cannot be reached ({cause}). Check the address, and your network or VPN.', {
      address: spellEndpoint(endpoint),
      cause: code || error.message,
    }),
  )
}

export function speaksNoTls(endpoint: Endpoint): ConnectError {
  return new ConnectError(
    'no-tls',
    t('{address} did not answer in TLS. Turn TLS off (redis://), or use the port on which it speaks TLS.', {
      address: spellEndpoint(endpoint),
    }),
  )
}

export function clientCertificateRefused(endpoint: Endpoint): ConnectError {
  return new ConnectError(
    'client-certificate',
    t(
      '{address} ended the TLS connection. It probably wants a client certificate from an authority it trusts.',
      {
        address: spellEndpoint(endpoint),
      },
    ),
  )
}

export function tlsFailure(error: Error, endpoint: Endpoint): ConnectError {
  if (error instanceof ConnectError) return error
  const code = codeOf(error)
  const address = spellEndpoint(endpoint)
  if (/ALERT_(CERTIFICATE_REQUIRED|UNKNOWN_CA|BAD_CERTIFICATE|HANDSHAKE_FAILURE)/.test(code))
    return clientCertificateRefused(endpoint)
  if (/^ERR_SSL_|^ECONNRESET$|^EPIPE$/.test(code)) return speaksNoTls(endpoint)
  const message =
    code === 'ERR_TLS_CERT_ALTNAME_INVALID'
      ? t(
          'The certificate of {address} is for another name. Connect by that name, or give it as the server name.',
          {
            address,
          },
        )
      : /EXPIRED|NOT_YET_VALID/.test(code)
        ? t('The certificate of {address} has expired or is not valid yet. Renew it, or check your clock.', {
            address,
          })
        : t('The certificate of {address} is not trusted ({cause}). Add the CA certificate that signed it.', {
            address,
            cause: code,
          })
  return new ConnectError('bad-certificate', message)
}

export function notRedis(endpoint: Endpoint): ConnectError {
  return new ConnectError(
    'not-redis',
    t('What answers at {address} is not Redis or Valkey. Check the port.', {
      address: spellEndpoint(endpoint),
    }),
  )
}
