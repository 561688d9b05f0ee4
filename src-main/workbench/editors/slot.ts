import type { Command } from '../../sources/source'

/** How the bytes at one `Place` are read and replaced. */
export interface Slot {
  /** Refuses with a conflict if the place is no longer there. */
  read(): Promise<Buffer>
  /** The commands that put other bytes there. Called within an edit, after `read`. */
  write(bytes: Buffer, overwrite: boolean): Promise<Command[]> | Command[]
  /** The bytes are the name of a field or member. */
  renames?: true
}
