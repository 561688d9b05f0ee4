import type { Language } from '../../language'
import type { ChosenFile } from './snapshots'

/** What a native menu can ask the window to do. */
export type MenuAction =
  | 'undo'
  | 'redo'
  | 'open'
  | 'connect'
  | 'saved-connections'
  | 'import'
  | 'import-folder'
  | 'export'
  | 'compare'
  | 'new-key'
  | 'find-key'
  | 'palette'
  | 'settings'
  | 'toggle-dock'
  | 'copy-url'
  | 'toggle-live-updates'

/** The store's thread has ended without being asked to. */
export interface StoreDeath {
  reason: string
  /** In Unix milliseconds. */
  at: number
  /** There is no data folder to go on from. */
  losesData: boolean
}

export type LinkState =
  | { state: 'connecting' }
  /** With the latest death, if the store has had to be restarted. */
  | { state: 'open'; death?: StoreDeath }
  | { state: 'restarting'; death: StoreDeath }
  /** The host cannot be reached (web only); it is tried again. */
  | { state: 'lost' }
  /** The store could not start, or, with `death`, has died too often. */
  | { state: 'stopped'; message: string; canRestart: boolean; death?: StoreDeath }

/** A Lua script or function that has run past `busy-reply-threshold`. */
export interface StuckScript {
  /** Names it to `stopScript`. It gets a new one when it first writes, and the old one then stops nothing. */
  ticket: number
  kind: 'script' | 'function'
  /** A script's is its SHA-1. */
  name: string
  /** The address of the app that sent it. */
  client: string
  hasWritten: boolean
  /** Stopping it takes back what it has written. That needs a data folder. */
  isUndoable: boolean
}

export interface Appearance {
  language: Language
  theme: 'system' | 'light' | 'dark'
}

/** All that the window gets from its host. Messages are encoded already, alike for both hosts. */
export interface HostBridge {
  send(message: Uint8Array): void
  onMessage(listener: (message: Uint8Array) => void): () => void
  /** Tells the current state at once. Each `open` starts a new conversation with the workbench. */
  onLinkState(listener: (link: LinkState) => void): () => void
  /** These two pass the workbench by, since a stuck script can keep its thread from hearing anything. */
  onStuckScript(listener: (script: StuckScript | null) => void): () => void
  stopScript(ticket: number): void
  /** For a link that is `stopped`. */
  restartStore(): void
  onMenuAction(listener: (action: MenuAction) => void): () => void
  /** Only where the host has menus, dialogs and a frame to match. */
  setAppearance?(appearance: Appearance): void
  /** The store's URL, or null while its port is closed. Only where the host has a tray to show it in. */
  setAddress?(url: string | null): void
  /** Null when the user cancels. A native chooser offers files of this kind first. */
  chooseFileToOpen(kind?: 'csv'): Promise<ChosenFile | null>
  /** Only where the host can name a folder. */
  chooseFolderToOpen?(): Promise<ChosenFile | null>
  /** Null for a drop that is no file on disk. */
  acceptDroppedFile(file: File): Promise<ChosenFile | null>
  chooseFileToSave(suggestedName: string): Promise<ChosenFile | null>
  /** Called once the workbench has written the file: a browser downloads it now. */
  deliverSavedFile(file: ChosenFile): Promise<void>
}
