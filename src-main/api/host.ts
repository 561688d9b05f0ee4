import type { ChosenFile } from './snapshots'

/** What a native menu can ask the window to do. */
export type MenuAction =
  'open' | 'import' | 'export' | 'new-key' | 'find-key' | 'copy-url' | 'toggle-live-updates'

export type LinkState =
  | { state: 'connecting' | 'open' }
  /** The host cannot be reached (web only); it is tried again. */
  | { state: 'lost' }
  /** The store's thread has ended. */
  | { state: 'stopped'; message: string }

/** All that the window gets from its host. Messages are encoded already, alike for both hosts. */
export interface HostBridge {
  send(message: Uint8Array): void
  onMessage(listener: (message: Uint8Array) => void): () => void
  /** Tells the current state at once. Each `open` starts a new conversation with the workbench. */
  onLinkState(listener: (link: LinkState) => void): () => void
  onMenuAction(listener: (action: MenuAction) => void): () => void
  /** Null when the user cancels. */
  chooseFileToOpen(): Promise<ChosenFile | null>
  /** Null for a drop that is no file on disk. */
  acceptDroppedFile(file: File): Promise<ChosenFile | null>
  chooseFileToSave(suggestedName: string): Promise<ChosenFile | null>
  /** Called once the workbench has written the file: a browser downloads it now. */
  deliverSavedFile(file: ChosenFile): Promise<void>
}
