const raiseRevision = (event: string, row: string) => `
CREATE TRIGGER trees_after_${event} AFTER ${event} ON trees BEGIN
  UPDATE layers SET revision = revision + 1 WHERE id = ${row}.layer_id AND published;
END;`;

export const dataModel = `
-- One row: the version of Coppice that last migrated the workspace. This table never changes.
CREATE TABLE about (version TEXT NOT NULL) STRICT;

-- A row lives as long as its job. Hidden rows that point to no job are rubbish and get swept.
CREATE TABLE jobs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  owner_pid INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;

-- The pieces of a job that one of its processes has claimed, and what a helper made of them.
CREATE TABLE job_shares (
  job_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  piece INTEGER NOT NULL,
  data BLOB,
  PRIMARY KEY (job_id, piece)
) STRICT;

CREATE TABLE corpora (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  fingerprint TEXT,                           -- of the imported bytes
  tag_mapping TEXT NOT NULL DEFAULT '{}',     -- JSON TagMapping
  summary TEXT NOT NULL DEFAULT '{}',         -- JSON CorpusSummary
  revision INTEGER NOT NULL DEFAULT 0,        -- rises when its words or tag mapping change
  published INTEGER NOT NULL DEFAULT 0,
  job_id INTEGER REFERENCES jobs ON DELETE SET NULL
) STRICT;
CREATE UNIQUE INDEX corpora_by_name ON corpora (name) WHERE published;

CREATE TABLE files (
  id INTEGER PRIMARY KEY,
  corpus_id INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
  name TEXT NOT NULL,
  sentences INTEGER NOT NULL DEFAULT 0,
  origin TEXT NOT NULL DEFAULT '{}'           -- JSON: its format and line ends
) STRICT;

CREATE TABLE statistics (
  corpus_id INTEGER PRIMARY KEY REFERENCES corpora ON DELETE CASCADE,
  json TEXT NOT NULL                          -- CorpusStatistics; deleted when the text changes
) STRICT;

CREATE TABLE sentences (
  id INTEGER PRIMARY KEY,
  corpus_id INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
  position INTEGER NOT NULL,                  -- from 0, without gaps
  file_id INTEGER NOT NULL,
  split TEXT CHECK (split IN ('train', 'dev', 'test')),
  word_count INTEGER NOT NULL,
  conllu TEXT NOT NULL                        -- all that the file held for this sentence
) STRICT;
CREATE INDEX sentences_in_order ON sentences (corpus_id, position, split);

CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE,
  corpus_id INTEGER REFERENCES corpora ON DELETE SET NULL,
  request TEXT NOT NULL,                      -- JSON RunRequest, with every option resolved
  corpus_revision INTEGER,                    -- that its unsupervised model was trained on
  corrections TEXT,                           -- JSON CorrectionSummary, if it is semi-supervised
  version TEXT NOT NULL,
  backend TEXT,
  threads INTEGER,
  status TEXT NOT NULL DEFAULT 'queued'
    CHECK (status IN ('queued', 'running', 'done', 'failed', 'cancelled', 'interrupted')),
  error TEXT,
  notes TEXT NOT NULL DEFAULT '[]',
  created_at INTEGER NOT NULL,
  seconds REAL,
  cost TEXT,                                  -- JSON RunCost
  job_id INTEGER REFERENCES jobs ON DELETE SET NULL
) STRICT;

CREATE TABLE curve_points (
  id INTEGER PRIMARY KEY,
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  point TEXT NOT NULL                         -- JSON CurvePoint
) STRICT;
CREATE INDEX curve_points_by_run ON curve_points (run_id);

CREATE TABLE checkpoints (
  run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  data BLOB NOT NULL
) STRICT;

CREATE TABLE layers (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  corpus_id INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
  name TEXT NOT NULL,
  kind TEXT NOT NULL CHECK (kind IN ('gold', 'run', 'imported', 'corrections', 'consensus')),
  structure TEXT NOT NULL DEFAULT 'dependency' CHECK (structure IN ('dependency', 'bracket')),
  labelled INTEGER NOT NULL DEFAULT 0,        -- its brackets have labels that can be scored
  run_id INTEGER REFERENCES runs ON DELETE SET NULL,
  base_layer_id INTEGER REFERENCES layers ON DELETE SET NULL,   -- what corrections correct
  earlier_layer_id INTEGER REFERENCES layers ON DELETE SET NULL, -- the round that they continue
  voters TEXT NOT NULL DEFAULT '[]',          -- JSON Voter[], of a consensus
  experiment_id INTEGER REFERENCES experiments ON DELETE SET NULL, -- that a consensus is part of
  scores TEXT NOT NULL DEFAULT '[]',          -- JSON SplitScore[]
  bracket_scores TEXT NOT NULL DEFAULT '[]',  -- JSON SplitBracketScore[]
  revision INTEGER NOT NULL DEFAULT 0,        -- rises when its trees change
  scored_revision INTEGER,                    -- of the corpus, when they were computed
  published INTEGER NOT NULL DEFAULT 0,
  job_id INTEGER REFERENCES jobs ON DELETE SET NULL
) STRICT;
CREATE UNIQUE INDEX layers_by_name ON layers (corpus_id, name) WHERE published;
CREATE INDEX layers_by_run ON layers (run_id);

CREATE TABLE trees (
  sentence_id INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
  layer_id INTEGER NOT NULL REFERENCES layers ON DELETE CASCADE,
  tree TEXT NOT NULL,                         -- JSON, of the layer's structure
  problem TEXT,                               -- why it is no tree
  stale INTEGER NOT NULL DEFAULT 0,           -- the words changed after it was made
  PRIMARY KEY (layer_id, sentence_id)
) STRICT;
CREATE INDEX trees_by_sentence ON trees (sentence_id);

${raiseRevision('insert', 'new')}
${raiseRevision('update', 'new')}
${raiseRevision('delete', 'old')}

CREATE TABLE remarks (
  sentence_id INTEGER PRIMARY KEY REFERENCES sentences ON DELETE CASCADE,
  flagged INTEGER NOT NULL,
  note TEXT NOT NULL
) STRICT;

-- One history for each corpus. Undone edits come last, and a new edit deletes them.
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

-- What the user has typed into the grammar editors, as JSON.
CREATE TABLE drafts (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE experiments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE,
  plan TEXT NOT NULL,                         -- JSON ExperimentPlan
  cells TEXT NOT NULL,                        -- JSON PlannedCell[], with every option resolved
  conditions TEXT NOT NULL,                   -- JSON: the version, backend and corpus revisions
  resumes INTEGER NOT NULL DEFAULT 0,         -- a window continues it after a restart
  cluster TEXT,                               -- JSON ClusterSettings, if it last ran on Slurm
  created_at INTEGER NOT NULL,
  job_id INTEGER REFERENCES jobs ON DELETE SET NULL
) STRICT;

CREATE TABLE experiment_runs (
  experiment_id INTEGER NOT NULL REFERENCES experiments ON DELETE CASCADE,
  position INTEGER NOT NULL,                  -- in the list of seeds times cells
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  identity TEXT NOT NULL,                     -- a hash of all that decides the run's result
  PRIMARY KEY (experiment_id, position)
) STRICT;
CREATE INDEX experiment_runs_by_run ON experiment_runs (run_id);
CREATE INDEX experiment_runs_by_identity ON experiment_runs (identity);

-- A run that Slurm has been given. The row goes once its result, or its failure, is collected.
CREATE TABLE cluster_tasks (
  experiment_id INTEGER NOT NULL REFERENCES experiments ON DELETE CASCADE,
  position INTEGER NOT NULL,
  folder TEXT NOT NULL,                       -- of its submission
  array_id TEXT NOT NULL,                     -- as sbatch --parsable gave it: ID or ID;CLUSTER
  array_index INTEGER NOT NULL,
  state TEXT NOT NULL DEFAULT 'pending',      -- when squeue was last asked
  PRIMARY KEY (experiment_id, position)
) STRICT;
`;
