# The sample preset: every stage, on the small model-written set in data/sample/.
# docs/params.md explains each key. workflow/presets/ has the presets for the real corpora.
format: 2

# Each system runs once a seed.
seeds: [0]

# Corpora from the catalogue, which docs/corpora.md lists.
corpora: []

# Your own files to fetch into data/downloads/, from a URL or a path.
downloads:
  votes.csv:
    url: data/sample/votes.csv
    sha256: 62e027f14f738451b3b943ee495233fc7a263de16815eabdde0b40be58cf7b5b

# Your own sentences, pairs or votes. `columns` maps our column names to yours, and
# `labels` maps your labels to ours.
own_corpora:
  sample_sentences:
    path: data/sample/sentences.csv
    shape: sentences
  sample_consultations:
    path: data/sample/consultations.csv
    shape: sentences
    studies: [mini]  # It joins that study's matrix.
  sample_pairs:
    path: data/sample/pairs.csv
    shape: pairs
    unlabelled: true  # The votes below label them.
  sample_votes:
    path: data/downloads/votes.csv
    shape: votes
    columns: {item: item, worker: worker, label: label}

# Each entry is a new corpus: the items, labelled by their votes.
consolidate:
  sample_voted_pairs:
    votes: sample_votes
    items: sample_pairs
    labels: &grades {"no": 0, some: 0.7, high: 1}  # Grades from 0.5 up count as similar.
    options: {method: mace, threshold: 1.0}

# An entry is one system on one corpus.
systems:
  # Pro, con or none.
  minilm_classifier:
    kind: classifiers
    corpus: sample_sentences
    split: {method: topic_folds, folds: 2, dev: 0}
    train:
      model: &small sentence-transformers/all-MiniLM-L6-v2
      hypothesis: "{topic}"  # null hides the topic.
      epochs: 3
      batch_size: 16
      learning_rate: 3.0e-4
      top_layers: 2  # Only these are trained; null trains everything.

  # Trained similarity models.
  minilm_bi_encoder:
    kind: similarity
    corpus: sample_voted_pairs
    split: &pair_folds {method: topic_folds, folds: 2, dev: 1}
    train: {model: *small, architecture: bi_encoder, topic_removal: 1, epochs: 2, learning_rate: 1.0e-4, top_layers: 2}
  minilm_cross_encoder:
    kind: similarity
    corpus: sample_voted_pairs
    split: *pair_folds
    train: {model: *small, architecture: cross_encoder, epochs: 1, batch_size: 8, learning_rate: 3.0e-4, top_layers: 2}

  # Untrained similarity: tfidf, or any Hugging Face encoder.
  tfidf:
    kind: untrained
    corpus: sample_voted_pairs
    split: *pair_folds
    train: {model: tfidf}

# Frozen token vectors: static word vectors, ELMo, InferSent or a transformer.
embedders:
  minilm_tokens: {kind: transformer, model: *small}

# bilstm, biclstm, outer_att or ibm_attention over an embedder.
lstms:
  biclstm:
    corpus: sample_sentences
    split: {method: topic_folds, folds: 2, dev: 0}
    embedder: minilm_tokens
    train: {architecture: biclstm, hidden_size: 16, epochs: 5, batch_size: 16}

# The cosine of an embedder's pooled vectors, or the SVR.
vector_similarities:
  svr: {corpus: sample_voted_pairs, split: *pair_folds, embedder: minilm_tokens, method: svr}

# Half of the annotators scored against the other half.
agreements:
  sample_agreement:
    system: simulated annotators, split-half MACE
    votes: sample_votes
    items: sample_pairs
    labels: *grades

# The similarity thresholds to try on dev topics.
tune: {lowest: 0, highest: 0.95, step: 0.05, smoothing: 0, other_clusterings: [minilm_bi_encoder]}

# Model folders for `argsift map --model`, written to results/exports/. This one is a toy.
exports:
  toy:
    seed: 0
    mix:
      stance_rows: {sample_sentences: 100, sample_consultations: 200}
      similarity_pairs: {sample_voted_pairs: 90, sample_consultations: 300}
      tune_on: [library]  # Topics with this word are kept out of training.
    classification: {model: *small, epochs: 1, learning_rate: 2.0e-3, top_layers: 2, adapter_rank: 8}
    similarity: {model: *small, topic_removal: 1, epochs: 1, batch_size: 100, learning_rate: 1.0e-3, top_layers: 2, adapter_rank: 8}

# Scores of a model folder on labelled sentences.
measures:
  toy_export:
    model: results/exports/toy
    corpus: sample_sentences
    rows: test

# Maps, written to results/maps/. This one uses the shipped models, which never saw its topic.
maps:
  high_street:
    input: data/sample/comments.csv
    model: src/argsift/models/shipped
    options:
      topic: Should the town close the High Street to cars?
      group_by: respondent

# Do models learn arguments or their corpus? See docs/study.md. Written to results/study/.
studies:
  mini:
    corpora: [sample_sentences]
    draw: {seeds: [0], rows_a_label: 30}
    features: basic  # `full` needs the `study` extra.
study_baselines:
  mini_tree: {study: mini, model: decision_tree, grid: {seeds: [0], protocols: [pairwise, leave_one_out]}}
study_runs:
  mini_minilm:
    study: mini
    grid: {seeds: [0], manipulations: [plain, content_words]}
    train: {model: *small, epochs: 3, batch_size: 12, learning_rate: 2.0e-3, dropout: false, top_layers: 1}
contrastive_runs: {}

report:
  title: argsift on its sample
  notice: >-
    These figures show mechanics only. The sample is tiny, model-written and model-labelled,
    and its votes are simulated.
