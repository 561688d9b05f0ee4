import type { Component } from 'vue'
import type { Result } from '../../../src-main/api/method'

/** An edit that has just been opened. `save` closes over the value that the user saw. */
export interface Draft {
  text: string
  /** A failure keeps the edit open, and is shown unless its code is `cancelled`. */
  save(text: string): Promise<Result<unknown>>
}

export interface Column<Row> {
  /** Also names the slot that can draw its cells: `#cell-<id>`. */
  id: string
  title: string
  /** In pixels. With `grow`, the least. */
  width: number
  /** Its share of the room that is left. */
  grow?: number
  /** Right-aligned. */
  numeric?: boolean
  muted?: boolean
  /** Type-ahead matches this column. Else the first. */
  searched?: boolean
  /** Enter edits this column until another is chosen. Else the first that can be edited. */
  primary?: boolean
  /** Makes the header a button. */
  sort?: { order: 'ascending' | 'descending'; toggle(): void }
  text(row: Row, index: number): string
  /** What copying the cell gives, where that is not its `text`. */
  copy?(row: Row): string | Promise<Result<string>>
  /** Asynchronous where the row holds only an excerpt: the whole value is fetched, or the edit refused. */
  edit?(row: Row, index: number): Draft | Promise<Result<Draft>>
  /** Shown in an empty edit, such as "90s, 2h or a date". */
  placeholder?: string
}

export interface RowAction<Row> {
  label: string
  icon: Component
  danger?: boolean
  /** The only kind that a read-only grid offers. */
  onlyShows?: boolean
  /** Also run by the Delete key. */
  onDeleteKey?: boolean
  /** Which rows it is offered on. Else on all. */
  when?(row: Row): boolean
  run(row: Row, index: number): unknown
  /** Lets several rows be selected for it. `run` answers false if the user backed out. */
  many?: { label: string; run(rows: Row[]): Promise<boolean> }
}
