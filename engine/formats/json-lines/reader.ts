import type { Keyspace } from '../../keyspace/keyspace'
import type { ReadOptions } from '../../persistence/read'
import { damaged, Fault } from '../../persistence/reading/fault'
import { shelveLibrary } from '../../persistence/reading/libraries'
import type { Notices } from '../../persistence/reading/notices'
import { forEachLine } from '../lines'
import { readText, type Findings } from '../reading'
import { JsonPart, type Blobs } from './json-part'
import { KeyBuilder } from './key-builder'
import { JSON_LINES_VERSION } from './key-lines'

/** Parsing a line takes many times its size in memory. */
const LONGEST_LINE_MEGABYTES = 64
/** As much as the store can hold in one value. */
const LONGEST_BLOB = 1.75 * 2 ** 30
/** The last that a `Date` can show. */
const LATEST_TIME = 8.64e15

export async function readJsonLines(target: Keyspace, path: string, options: ReadOptions): Promise<Findings> {
  const reader = new JsonLinesReader(target, options)
  const outcome = await readText(target, path, options, async (reading) => {
    try {
      await forEachLine(reading, LONGEST_LINE_MEGABYTES, (line) => reader.take(line, reading.notices))
      reader.end(reading.notices)
    } finally {
      reader.unfinished?.abandon()
    }
  })
  return { ...outcome, format: 'JSON Lines', savedAt: reader.savedAt, skipped: reader.skipped }
}

class JsonLinesReader {
  savedAt: number | undefined = undefined
  skipped = 0
  unfinished: KeyBuilder | undefined = undefined
  private readonly blobs: Blobs = new Map()
  private blobBytes = 0
  /** A file that Keyglass wrote has a last line to match its first. Other files need neither. */
  private awaitsEnd = false

  constructor(
    private readonly target: Keyspace,
    private readonly options: ReadOptions,
  ) {}

  take(text: string, notices: Notices): void {
    const line = new JsonPart(parse(text), this.blobs)
    if (line.has('blob')) this.takeBlob(line)
    else if (this.unfinished || line.has('key')) this.takeKey(line, notices)
    else if (line.has('keyglass')) this.takeHeader(line)
    else if (line.has('end')) this.awaitsEnd = !line.only(['end']).get('end').flag()
    else if (!line.has('library'))
      throw new Fault('foreign', 'each line must be an object with "key", "type" and "value"')
    else if (!shelveLibrary(this.target.libraries, line.only(['library']).get('library').bytes(), notices))
      this.skipped++
  }

  end(notices: Notices): void {
    if (this.unfinished || this.blobs.size > 0)
      throw new Fault('truncated', `the file ends in the middle of ${this.unfinished?.name ?? 'a key'}`)
    if (this.awaitsEnd)
      notices.add('The file may have been cut short, since its last line is missing', '{"end":true}')
  }

  private takeHeader(line: JsonPart): void {
    const version = line.get('keyglass').number(1)
    if (version > JSON_LINES_VERSION)
      throw new Fault('newer', `it is in format ${version}, and the newest known is ${JSON_LINES_VERSION}`)
    this.awaitsEnd = true
    const savedAt = line.only(['keyglass', 'savedAt']).get('savedAt').ifGiven?.number(0, LATEST_TIME)
    if (savedAt === undefined || this.savedAt !== undefined || this.target.size > 0) return
    this.savedAt = savedAt
    this.options.onSavedAt?.(savedAt)
  }

  private takeBlob(line: JsonPart): void {
    const number = line.only(['blob', 'data']).get('blob').number()
    const data = line.get('data')
    if (data.has('blob')) throw data.mustBe('text or base64')
    const pieces = this.blobs.get(number) ?? []
    const piece = data.bytes().view()
    this.blobBytes = (pieces.length > 0 ? this.blobBytes : 0) + piece.length
    if (this.blobBytes > LONGEST_BLOB) throw new Fault('unsupported', 'a string is longer than 1.75 GB')
    pieces.push(piece)
    this.blobs.set(number, pieces)
  }

  private takeKey(line: JsonPart, notices: Notices): void {
    this.unfinished ??= new KeyBuilder(this.target, line)
    const hasMore = this.unfinished.add(line)
    this.blobs.clear()
    if (hasMore) return
    this.unfinished.finish(notices)
    this.unfinished = undefined
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw damaged(`it is not one whole JSON value (${(error as Error).message})`)
  }
}
