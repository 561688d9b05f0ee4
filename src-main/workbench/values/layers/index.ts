import type { Layer } from '../../../api/values'
import { base64 } from './base64'
import { lz4 } from './lz4'
import type { Packing } from './packing'
import { snappy } from './snappy'
import { brotli, deflate, gzip, zlib } from './zlib'
import { zstd } from './zstd'

export const packings: Record<Layer, Packing> = { base64, gzip, zlib, deflate, brotli, zstd, lz4, snappy }
