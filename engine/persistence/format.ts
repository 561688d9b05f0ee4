/** The byte that opens a key's record, or a DUMP payload. */
export const RdbType = {
  string: 0,
  list: 1,
  set: 2,
  zsetWithTextScores: 3,
  hash: 4,
  zset: 5,
  untaggedModuleValue: 6,
  moduleValue: 7,
  hashZipmap: 9,
  listZiplist: 10,
  intset: 11,
  zsetZiplist: 12,
  hashZiplist: 13,
  listOfZiplists: 14,
  streamV1: 15,
  hashListpack: 16,
  zsetListpack: 17,
  listOfNodes: 18,
  streamV2: 19,
  setListpack: 20,
  streamV3: 21,
  /** Redis 7.4's release candidates. Valkey has the same number for its own layout. */
  earlyExpiringHash: 22,
  earlyExpiringHashListpack: 23,
  expiringHash: 24,
  expiringHashListpack: 25,
  streamV4: 26,
  streamV5: 27,
  array: 28,
} as const

/** Valkey shares Redis's types up to this one. */
export const LAST_SHARED_TYPE = RdbType.streamV3
export const VALKEY_EXPIRING_HASH = 22

/** The byte that opens any other record. */
export const Opcode = {
  enterpriseRamLru: 107,
  enterpriseFlashLru: 121,
  /** In Redis, a module's data about the next key; in Valkey, a slot import. */
  keyMetadata: 243,
  slotInfo: 244,
  functionLibrary: 245,
  earlyFunctionLibrary: 246,
  moduleData: 247,
  idleSeconds: 248,
  frequency: 249,
  property: 250,
  sizeHint: 251,
  expiryMilliseconds: 252,
  expirySeconds: 253,
  database: 254,
  end: 255,
} as const

/** The first byte of a length or a string, from where its six low bits stop being the length. */
export const Prefix = {
  length14: 0x40,
  length32: 0x80,
  length64: 0x81,
  int8: 0xc0,
  int16: 0xc1,
  int32: 0xc2,
  lzf: 0xc3,
} as const

/** Format versions, by the first release that wrote them. */
export const Version = {
  checksummed: 5,
  redis5: 9,
  redis70: 10,
  redis72: 11,
  redis74: 12,
  redis88: 14,
  valkey9: 80,
} as const

export const HEADER_BYTES = 9
export const CHECKSUM_BYTES = 8

export function isValkey(version: number): boolean {
  return version >= Version.valkey9
}

export function headerOf(version: number): string {
  const magic = isValkey(version) ? 'VALKEY' : 'REDIS'
  return magic + String(version).padStart(HEADER_BYTES - magic.length, '0')
}

/** Which servers load a file that Keyglass wrote in this version. */
export function serversThatRead(version: number): string {
  if (version > Version.redis74) return 'Redis 8.8 and later'
  if (version > Version.redis72) return 'Redis 7.4 and later'
  const release = version > Version.redis70 ? '7.2' : version > Version.redis5 ? '7.0' : '5.0'
  return `Redis ${release} and later, and Valkey`
}

/** Each layout of a stream adds fields to the one before. */
export type StreamLayout = 1 | 2 | 3 | 4 | 5
export const RAW_ID_BYTES = 16
