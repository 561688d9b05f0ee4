import type { JobControl } from '../../engine'
import { counted } from './wording'

/** Work that ends sooner shows nothing. */
const redrawMilliseconds = 200
const [wrapOff, wrapOn, eraseRest] = ['\x1b[?7l', '\x1b[?7h', '\x1b[K']

type Terminal = Pick<NodeJS.WriteStream, 'isTTY' | 'write'>

/** On a terminal, keeps one line up to date while `work` runs, and takes it away afterwards. */
export async function showingProgress<Result>(
  label: string,
  work: (onProgress: JobControl['onProgress']) => Promise<Result>,
  terminal: Terminal = process.stderr,
): Promise<Result> {
  if (!terminal.isTTY || process.env.TERM === 'dumb') return work(undefined)
  let figures = ''
  // The cursor rests at the start, so that whatever else is printed overwrites the line. One too long is cut off.
  const timer = setInterval(() => {
    terminal.write(`${wrapOff}${label}…${figures}${eraseRest}${wrapOn}\r`)
  }, redrawMilliseconds)
  try {
    return await work(({ fraction, keys }) => {
      figures = ` ${Math.floor(fraction * 100)}%, ${counted(keys, 'key')}`
    })
  } finally {
    clearInterval(timer)
    terminal.write(eraseRest)
  }
}
