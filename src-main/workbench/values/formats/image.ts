import { expectWellFormed } from '../problem'

/** Raster formats only: an SVG can hold scripts and addresses, so it stays text. */
/* eslint-disable no-control-regex -- These are binary signatures. */
const signatures = Object.entries({
  png: /^\x89PNG\r\n\x1a\n/,
  jpeg: /^\xff\xd8\xff[\xc0-\xfe]/,
  gif: /^GIF8[79]a.{0,7}[\0-\x1f\x80-\xff]/s,
  webp: /^RIFF.{4}WEBPVP8/s,
  avif: /^\0\0\0.ftypavi[fs]/s,
  bmp: /^BM.{4}\0{4}.{4}[\x0c\x28\x38\x6c\x7c]\0{3}/s,
  'x-icon': /^\0\0\x01\0[\x01-\x20]\0.{3}\0[\0\x01]\0/s,
})
/* eslint-enable no-control-regex */

export function imageTypeOf(bytes: Buffer): string | undefined {
  const head = bytes.toString('latin1', 0, 32)
  return signatures.find(([, signature]) => signature.test(head))?.[0]
}

export function showImage(bytes: Buffer): string {
  const type = imageTypeOf(bytes)
  expectWellFormed(type)
  return `data:image/${type};base64,${bytes.toString('base64')}`
}
