export { CommandLacking, ConnectError, OutcomeUnknown, Unreachable } from './errors'
export { RemoteSource } from './remote-source'
export { parseServerUrl, UrlError } from './server-url'
