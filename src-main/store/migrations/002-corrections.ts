const raiseRevision = (event: string, row: string) => `
CREATE TRIGGER trees_after_${event} AFTER ${event} ON trees BEGIN
  UPDATE layers SET revision = revision + 1 WHERE id = ${row}.layer_id AND published;
END;`;

export const corrections = `
ALTER TABLE layers ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;  -- rises when its trees change
${raiseRevision('insert', 'new')}
${raiseRevision('update', 'new')}
${raiseRevision('delete', 'old')}

CREATE TABLE remarks (
  sentence_id INTEGER PRIMARY KEY REFERENCES sentences ON DELETE CASCADE,
  flagged INTEGER NOT NULL,
  note TEXT NOT NULL
) STRICT;

-- One history for each corpus. Undone edits come last, and a new edit deletes them.
DROP TABLE edits;
CREATE TABLE edits (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  corpus_id INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
  layer_id INTEGER REFERENCES layers ON DELETE CASCADE,         -- NULL for an edit of a remark
  sentence_id INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
  description TEXT NOT NULL,
  before TEXT,                                -- JSON tree or remark that undo restores; NULL for none
  after TEXT,
  undone INTEGER NOT NULL DEFAULT 0,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX edits_by_corpus ON edits (corpus_id, undone);
CREATE INDEX edits_by_sentence ON edits (sentence_id);

CREATE TABLE run_corrections (
  id INTEGER PRIMARY KEY,
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  corpus_id INTEGER REFERENCES corpora ON DELETE SET NULL,
  sentence_id INTEGER,                        -- tells apart sentences with the same words
  carried INTEGER NOT NULL,
  conllu TEXT NOT NULL
) STRICT;
CREATE INDEX run_corrections_by_run ON run_corrections (run_id);

-- The random sentences by which the user judges a layer, in the order of drawing.
CREATE TABLE samples (
  id INTEGER PRIMARY KEY,
  layer_id INTEGER NOT NULL REFERENCES layers ON DELETE CASCADE,
  sentence_id INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
  population INTEGER NOT NULL,                -- how many sentences it was drawn from
  UNIQUE (sentence_id, layer_id)
) STRICT;
CREATE INDEX samples_by_layer ON samples (layer_id);

CREATE TABLE suspects (
  layer_id INTEGER NOT NULL REFERENCES layers ON DELETE CASCADE,
  sentence_id INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
  word INTEGER NOT NULL,
  rank INTEGER NOT NULL,
  head INTEGER NOT NULL,                      -- at the time of the check
  suggested_head INTEGER NOT NULL,
  confidence REAL NOT NULL,
  given_confidence REAL NOT NULL,
  PRIMARY KEY (sentence_id, layer_id, word)
) STRICT;
CREATE INDEX suspects_by_layer ON suspects (layer_id);

-- The reader's integer columns. They follow from the other tables, so any row may be deleted.
CREATE TABLE cached_columns (
  corpus_id INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
  layer_id INTEGER REFERENCES layers ON DELETE CASCADE,         -- NULL for the text's columns
  name TEXT NOT NULL,
  revision TEXT NOT NULL,                     -- of the corpus and the layer that it was made from
  width INTEGER NOT NULL,                     -- bytes for each integer
  ids BLOB NOT NULL,
  strings TEXT NOT NULL                       -- JSON string[]
) STRICT;
CREATE UNIQUE INDEX cached_columns_by_name ON cached_columns (corpus_id, ifnull(layer_id, 0), name);
`;
