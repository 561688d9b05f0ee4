export { CommandLacking, ConnectError, OutcomeUnknown, Unreachable } from './errors'
export { RemoteSource } from './remote-source'
export { parseServerUrl } from './server-url'
