/** The calls that change no key, function library or expiry of the local store, apart from undo's own. */
export type DatalessCall =
  | `activity.${'readings' | 'watch'}`
  | `bitfield.${'page' | 'pattern'}`
  | `bitmap.${'count' | 'read' | 'seek'}`
  | `bulk.${'drop' | 'plan' | 'previewMove'}`
  | `checkpoints.${'delete' | 'preview' | 'save' | 'watch'}`
  | `clients.${'kill' | 'rows' | 'unblock'}`
  | `clock.${'preview' | 'watch'}`
  | `combine.${'preview' | 'suggest'}`
  | `compare.${'close' | 'details' | 'exportDetails' | 'exportKeys' | 'keys' | 'planCopy' | 'run'}`
  | `connections.${'delete' | 'findOnPort' | 'hasKeychain' | 'list' | 'open' | 'openSaved' | 'readUrl' | 'save' | 'test'}`
  | `console.${'completeKey' | 'interrupt' | 'parse' | 'suggest'}`
  | `csv.${'export' | 'rehearse' | 'sample'}`
  | `database.${'opaqueTypes' | 'size'}`
  | `encoding.${'changeSetting' | 'explain'}`
  | `export.${'drop' | 'preview' | 'read' | 'write'}`
  | `geo.${'find' | 'measure' | 'page' | 'scene' | 'survey'}`
  | 'hash.page'
  | `history.${'clear' | 'elements' | 'fate' | 'pause' | 'rows' | 'setBudget' | 'watch'}`
  | `hotKeys.${'listen' | 'read'}`
  | `hyperloglog.${'preview' | 'read'}`
  | `import.${'drop' | 'preview' | 'read'}`
  | `inside.${'bytes' | 'nodes' | 'overview' | 'pieces' | 'searchPath' | 'slots' | 'towers'}`
  | 'jobs.cancel'
  | `key.${'asText' | 'describe' | 'poll' | 'watch'}`
  | 'keys.find'
  | `list.${'page' | 'planTrim'}`
  | `memory.${'analyze' | 'drop' | 'folder' | 'largestKeys' | 'overruns'}`
  | `monitor.${'row' | 'rows'}`
  | 'opaque.read'
  | `preferences.${'list' | 'set' | 'speak'}`
  | `pubsub.${'publish' | 'row' | 'rows' | 'subscriptions'}`
  | 'pull.read'
  | `push.${'drop' | 'plan' | 'run'}`
  | `search.${'matches' | 'run'}`
  | `server.${'figures' | 'retry' | 'setReadOnly'}`
  | 'set.page'
  | `slowLog.${'reset' | 'rows' | 'setThreshold'}`
  | 'source.lacks'
  | `store.${'listen' | 'recover' | 'status'}`
  | `stream.${'consumers' | 'fields' | 'find' | 'groups' | 'page' | 'pending' | 'split'}`
  | `tabs.${'close' | 'list' | 'open'}`
  | `traffic.${'clear' | 'filter' | 'listen'}`
  | `tree.${'countSelected' | 'foldersOfFewKeys' | 'placesBetween' | 'poll' | 'reveal' | 'rows' | 'seek'}`
  | `undo.${'run' | 'waive' | 'watch'}`
  | 'value.read'
  | `values.${'decode' | 'encode' | 'measureFile' | 'saveFile'}`
  | 'view.likeness'
  | `waiters.${'keys' | 'list'}`
  | `zset.${'find' | 'page'}`
