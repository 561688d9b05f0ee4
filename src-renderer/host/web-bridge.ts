import { t } from '../../language'
import type { HostBridge, LinkState, StuckScript } from '../../src-main/api/host'
import { hostAddress } from './web-address'
import { acceptDroppedFile, chooseFileToOpen, chooseFileToSave, deliverSavedFile } from './web-files'

const retryMilliseconds = 1000
const restarted = (): string =>
  t('Keyglass was started again, with a new address for this page. Open the one that it printed.')

/** The web host's socket carries the workbench's messages as bytes, and the host's own as JSON text. */
export function webBridge(): HostBridge {
  const messageListeners = new Set<(message: Uint8Array) => void>()
  const linkListeners = new Set<(link: LinkState) => void>()
  const scriptListeners = new Set<(script: StuckScript | null) => void>()
  let link: LinkState = { state: 'connecting' }
  let socket = connect()

  function setLink(next: LinkState): void {
    link = next
    for (const listener of linkListeners) listener(next)
  }

  function hear(news: LinkState | { stuckScript: StuckScript | null }): void {
    if ('state' in news) setLink(news)
    else for (const listener of scriptListeners) listener(news.stuckScript)
  }

  function connect(): WebSocket {
    const opened = new WebSocket(hostAddress('/host/link').href.replace(/^http/, 'ws'))
    opened.binaryType = 'arraybuffer'
    opened.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
      if (typeof data === 'string') hear(JSON.parse(data) as Parameters<typeof hear>[0])
      else for (const listener of messageListeners) listener(new Uint8Array(data))
    }
    opened.onclose = () => {
      if (link.state !== 'lost') setLink({ state: 'lost' })
      retryLater()
    }
    return opened
  }

  function retryLater(): void {
    setTimeout(() => {
      // A socket does not tell why it was refused; a plain request does.
      fetch(location.href, { method: 'HEAD' }).then(({ status }) => {
        if (status === 403) setLink({ state: 'stopped', message: restarted(), canRestart: false })
        else socket = connect()
      }, retryLater)
    }, retryMilliseconds)
  }

  return {
    send(message) {
      if (link.state === 'open') socket.send(message as Uint8Array<ArrayBuffer>)
    },
    onMessage(listener) {
      messageListeners.add(listener)
      return () => messageListeners.delete(listener)
    },
    onLinkState(listener) {
      linkListeners.add(listener)
      listener(link)
      return () => linkListeners.delete(listener)
    },
    onStuckScript(listener) {
      scriptListeners.add(listener)
      return () => scriptListeners.delete(listener)
    },
    stopScript(ticket) {
      if (link.state === 'open') socket.send(JSON.stringify(ticket))
    },
    restartStore: () => socket.send('restart'),
    // A page has no native menu.
    onMenuAction: () => () => undefined,
    chooseFileToOpen,
    acceptDroppedFile,
    chooseFileToSave,
    deliverSavedFile,
  }
}
