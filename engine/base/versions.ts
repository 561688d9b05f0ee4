export { version as KEYGLASS_VERSION } from '../../package.json'

/** The release whose replies the store matches. */
export const REDIS_VERSION = '8.8.0'
