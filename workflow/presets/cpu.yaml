# The real corpora, with models that train in hours on two cores. docs/params.md explains each key.
format: 1
seeds: [0]

# From the catalogue. ukp_sentential must be placed by hand, unless ARGSIFT_MIRROR has it.
corpora: [ukp_sentential, ukp_aspect, afs, ibm_evidence, argkp, iam]
downloads: {}
own_corpora:
  consultations:  # Model-written and model-labelled.
    path: data/sample/consultations.csv
    shape: sentences
consolidate: {}

classifiers:
  ukp_deberta:
    corpus: ukp_sentential
    system: nli-deberta-v3-xsmall, tuned, with topic
    split: {method: leave_one_topic_out, max_dev_rows: 150}
    train: &deberta
      model: cross-encoder/nli-deberta-v3-xsmall
      revision: a150876415327c80daeff35ca6f68f5ed8cf5c24
      hypothesis: We should support {topic}.
      max_rows_a_label: 1600
      epochs: 1
      batch_size: 16
      learning_rate: 7.0e-4
      dropout: false
      top_layers: 6
      adapter_rank: 16

similarities:
  aspect_mpnet:
    corpus: ukp_aspect
    system: all-mpnet-base-v2 bi-encoder, tuned
    split: {method: aspect_folds}
    train:
      model: sentence-transformers/all-mpnet-base-v2
      revision: e8c3b32edf5434bc2275fc9bab85f82640a19130
      topic_removal: 1
      epochs: 2
      batch_size: 200  # A whole topic, so that each sentence is encoded once an epoch.
      learning_rate: 1.0e-4
      dropout: false
      top_layers: 6

embeddings:
  aspect_tfidf:
    corpus: ukp_aspect
    system: tf-idf
    split: {method: aspect_folds}
    embed: {model: tfidf}
  afs_tfidf:
    corpus: afs
    system: tf-idf
    split: {method: leave_one_topic_out, dev: 0}
    embed: {model: tfidf}

# Four dev topics give a jagged curve, so its peak is taken after smoothing.
tune: {lowest: 0, highest: 0.95, step: 0.01, smoothing: 0.05}

# The models that argsift ships: `make ship` copies this export into the package.
exports:
  default:
    seed: 0
    mix:
      stance_rows: {ukp_sentential: 6500, argkp: 3800, iam: 1500, ibm_evidence: 400, consultations: 4000}
      similarity_pairs: {argkp: 60000, consultations: 15000, ukp_aspect: 3595}
      # The subjects of ArgKP's dev topics, in any corpus and wording. IAM's topics that open
      # with "Shouldn't" do not say which side is which.
      leave_out: [uniform, gun, arms, affirmative action, austerity, "shouldn't"]
      tune_on: [cloning, child actors, compulsory voting, space exploration, journalism,
                library, marina, downvote, reservoir, pigeon, payday]
    classification:
      <<: *deberta
      hypothesis: "{topic}"
      max_rows_a_label: null
      max_tokens: 96
      top_layers: null
    similarity:
      model: sentence-transformers/all-MiniLM-L6-v2
      revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
      max_tokens: 96
      topic_removal: 1
      epochs: 1
      batch_size: 300
      learning_rate: 1.0e-3
      dropout: false
      adapter_rank: 16

measures:
  map_argkp:
    system: map models (extra data)
    model: results/exports/default
    corpus: argkp
    rows: dev
    # Each key is a word of the corpus's topic. Under `opposite`, the gold sides are swapped.
    wordings:
      subject:
        same: {austerity: austerity}
        opposite: {uniform: school uniforms, arms: gun ownership, affirmative: affirmative action}
      question:
        opposite:
          uniform: Should pupils wear school uniforms?
          arms: Should people be allowed to own guns?
          austerity: Should the government spend more?
          affirmative: Should we keep affirmative action?
      ban:
        same: {uniform: We should ban school uniforms, arms: We should ban guns, affirmative: We should ban affirmative action}
        opposite: {austerity: We should ban austerity}
      # A negative wording that no rule undoes and that training never used.
      unlisted_negative:
        same:
          uniform: We should do away with school uniforms
          arms: We should do away with gun ownership
          affirmative: We should do away with affirmative action
        opposite: {austerity: We should do away with austerity}
  map_ukp:
    system: map models (extra data)
    model: results/exports/default
    corpus: ukp_sentential
    rows: test
    topics: [uniform, gun]
  map_consultations:
    system: map models (on model-written text)
    model: results/exports/default
    corpus: consultations
    rows: dev

maps:
  high_street:
    input: data/sample/comments.csv
    model: results/exports/default
    options:
      topic: Should the town close the High Street to cars?
      group_by: respondent

report:
  title: argsift on two cores
