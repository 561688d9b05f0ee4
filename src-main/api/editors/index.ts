export const editorMethods = {}
