/** The IPC channels between Electron's main process and the preload script. */
export const channels = {
  /** A page has loaded, and begins its conversation with the workbench. */
  attach: 'keyglass:attach',
  message: 'keyglass:message',
  link: 'keyglass:link',
  stuckScript: 'keyglass:stuck-script',
  stopScript: 'keyglass:stop-script',
  restartStore: 'keyglass:restart-store',
  menu: 'keyglass:menu',
  appearance: 'keyglass:appearance',
  address: 'keyglass:address',
  chooseFileToOpen: 'keyglass:choose-file-to-open',
  chooseFolderToOpen: 'keyglass:choose-folder-to-open',
  acceptDroppedFile: 'keyglass:accept-dropped-file',
  chooseFileToSave: 'keyglass:choose-file-to-save',
} as const
