import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Duplex } from 'node:stream'
import sirv from 'sirv'
import { WebSocketServer, type WebSocket } from 'ws'
import { pageDirectory } from '../hosting/built-files'
import { developmentPage } from '../hosting/launch'
import { pageHeaders } from '../hosting/page-headers'
import type { Attachment, StoreThread } from '../hosting/store-thread'
import { admit } from './request-guard'
import { StagedFiles } from './staged-files'

/** A browser keeps the page's preferences by port, so the same one is used whenever it is free. */
const usualPort = 6479
/** Room for the largest string, 512 MB, and the message around it. */
const largestMessage = 513 * 1024 * 1024

/** Serves the window's page on loopback, and relays between it and the store's thread. */
export class WebHost {
  private readonly token =
    (developmentPage && new URL(developmentPage).searchParams.get('token')) || randomBytes(24).toString('hex')
  private readonly servePage = sirv(pageDirectory, { dev: true })
  private readonly sockets = new WebSocketServer({ noServer: true, maxPayload: largestMessage })
  private readonly files = new StagedFiles((path) => this.store.grantFile(path))
  // No time limit on a request: an upload takes as long as its size demands.
  private readonly server = createServer({ requestTimeout: 0 })

  constructor(private readonly store: Pick<StoreThread, 'attach' | 'grantFile'>) {
    this.server.on('request', (request, response) => {
      this.answer(request, response).catch((error: unknown) => {
        if (response.headersSent) response.destroy()
        else sendText(response, 500, `The file could not be transferred: ${(error as Error).message}`)
      })
    })
    this.server.on('upgrade', (request, socket, head) => this.upgrade(request, socket, head))
  }

  /** Returns the page's address. */
  async listen(port?: number): Promise<string> {
    try {
      await once(this.server.listen(port ?? usualPort, '127.0.0.1'), 'listening')
    } catch (error) {
      if (port === undefined) return this.listen(0)
      const { code, message } = error as NodeJS.ErrnoException
      const reason = code === 'EADDRINUSE' ? 'it is already in use' : message
      throw new Error(`Cannot serve the window on port ${port}: ${reason}. Try --ui-port 0.`, {
        cause: error,
      })
    }
    const address = this.server.address() as AddressInfo
    return developmentPage ?? `http://127.0.0.1:${address.port}/?token=${this.token}`
  }

  async close(): Promise<void> {
    this.server.close()
    this.server.closeAllConnections()
    for (const socket of this.sockets.clients) socket.terminate()
    await this.files.clear()
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const [name, value] of Object.entries(pageHeaders)) response.setHeader(name, value)
    const admission = admit(request, this.token)
    if ('refusal' in admission) return sendText(response, 403, admission.refusal)

    const { pathname, searchParams } = admission.url
    switch (`${request.method!} ${pathname}`) {
      case 'POST /host/files':
        await this.files.discard(searchParams.get('replaces') ?? '')
        return sendText(response, 201, await this.files.create(searchParams.get('name') ?? '', request))
      case 'GET /host/files':
        if (await this.files.download(searchParams.get('file') ?? '', response)) return
        return sendText(response, 404, 'That file is no longer available. Export it again.')
      default:
        // The page's files are small, and sirv throws on a range that runs backwards.
        delete request.headers.range
        request.url = pathname
        return this.servePage(request, response)
    }
  }

  private upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const admission = admit(request, this.token)
    if ('url' in admission && admission.url.pathname === '/host/link') {
      this.sockets.handleUpgrade(request, socket, head, (page) => this.relay(page))
    } else {
      socket.on('error', () => socket.destroy())
      socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => socket.destroy())
    }
  }

  private relay(page: WebSocket): void {
    const attachment = this.store.attach({
      send: (message) => page.send(message),
      setLink: (link) => page.send(JSON.stringify(link)),
      setStuckScript: (stuckScript) => page.send(JSON.stringify({ stuckScript })),
    })
    page.on('message', (message: Buffer, isBinary) => {
      if (isBinary) attachment.receive(message)
      else obey(attachment, message.toString('latin1', 0, 16))
    })
    page.on('error', () => page.terminate())
    page.on('close', () => {
      attachment.detach()
      if (this.sockets.clients.size === 0) this.files.clear().catch(console.error)
    })
  }
}

/** The page's words to the host itself: "restart", or the ticket of a script to stop. */
function obey(attachment: Attachment, order: string): void {
  if (order === 'restart') attachment.restart()
  else attachment.stopScript(Number(order))
}

function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(text)
}
