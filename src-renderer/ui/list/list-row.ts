/** Draws a row's content. What shows only under the pointer should not be drawn until `pointed`, or scrolling pays for it. */
export type RowSlot<Row> = (props: {
  row: Row
  index: number
  id: string
  selected: boolean
  pointed: boolean
}) => unknown
