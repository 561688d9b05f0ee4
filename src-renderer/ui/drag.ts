/** Follows the pointer that went down in `start` until it is released, telling how far it has moved. */
export function followDrag(start: PointerEvent, onMove: (moved: { x: number; y: number }) => void): void {
  const handle = start.currentTarget as HTMLElement
  const move = (event: PointerEvent): void =>
    onMove({ x: event.clientX - start.clientX, y: event.clientY - start.clientY })
  start.preventDefault()
  handle.setPointerCapture(start.pointerId)
  handle.addEventListener('pointermove', move)
  handle.addEventListener('lostpointercapture', () => handle.removeEventListener('pointermove', move), {
    once: true,
  })
}
