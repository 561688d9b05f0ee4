import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { HostBridge, LinkState, MenuAction } from '../api/host'
import type { ChosenFile } from '../api/snapshots'
import { channels } from './channels'

/** The listener gets the payload alone: the event would hand the page `ipcRenderer`. */
function listen(channel: string, listener: (payload: never) => void): () => void {
  const relay = (_event: unknown, payload: unknown): void => listener(payload as never)
  ipcRenderer.on(channel, relay)
  return () => void ipcRenderer.off(channel, relay)
}

let attached = false
let link: LinkState = { state: 'connecting' }
listen(channels.link, (next: LinkState) => (link = next))

const bridge: HostBridge = {
  // A view would take its whole backing store across with it.
  send: (message) => ipcRenderer.send(channels.message, message.slice()),
  onMessage: (listener) => listen(channels.message, listener),
  onLinkState(listener) {
    // Not sooner: only once the page's own script runs is the frame's address sure to be known to main.
    if (!attached) ipcRenderer.send(channels.attach)
    attached = true
    listener(link)
    return listen(channels.link, listener)
  },
  onStuckScript: (listener) => listen(channels.stuckScript, listener),
  stopScript: (ticket) => ipcRenderer.send(channels.stopScript, ticket),
  restartStore: () => ipcRenderer.send(channels.restartStore),
  onMenuAction: (listener: (action: MenuAction) => void) => listen(channels.menu, listener),
  setAppearance: (appearance) => ipcRenderer.send(channels.appearance, appearance),
  setAddress: (address) => ipcRenderer.send(channels.address, address),
  chooseFileToOpen: (kind) =>
    ipcRenderer.invoke(channels.chooseFileToOpen, kind) as Promise<ChosenFile | null>,
  chooseFolderToOpen: () => ipcRenderer.invoke(channels.chooseFolderToOpen) as Promise<ChosenFile | null>,
  // A file that the page has made up has no path, so it can name only what the user has dropped.
  acceptDroppedFile: (file) =>
    ipcRenderer.invoke(
      channels.acceptDroppedFile,
      webUtils.getPathForFile(file),
    ) as Promise<ChosenFile | null>,
  chooseFileToSave: (name) =>
    ipcRenderer.invoke(channels.chooseFileToSave, name) as Promise<ChosenFile | null>,
  // The workbench wrote the file where the user chose.
  deliverSavedFile: () => Promise.resolve(),
}

contextBridge.exposeInMainWorld('keyglassHost', bridge)
