# Every system of Reimers et al. 2019, with the paper's settings and ten seeds. For a GPU or a
# cluster. docs/params.md explains each key, and docs/departures.md where we differ.
format: 2
seeds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]

# From the catalogue. ukp_sentential must be placed by hand, unless ARGSIFT_MIRROR has it.
corpora: [ukp_sentential, ukp_aspect, afs, ibm_evidence,
          abstrct, acqua, arguminsci, ce, cmv, finarg, iam_claims, pe, sciark, uselec, webis, wtp,
          aec, afs_quality, taco, vacc]
downloads: {}
own_corpora: {}
consolidate: {}

systems:
  # Table 1.
  ukp_bert_base:
    kind: classifiers
    <<: &ukp {corpus: ukp_sentential, split: {method: leave_one_topic_out}}
    system: BERT-base without topic
    train: &base
      model: google-bert/bert-base-uncased
      hypothesis: null
      max_tokens: 64
      epochs: 3
      batch_size: 16
      learning_rate: 2.0e-5
  ukp_bert_large:
    kind: classifiers
    <<: *ukp
    system: BERT-large without topic
    train: &large {<<: *base, model: google-bert/bert-large-uncased}
  ukp_bert_base_topic:
    kind: classifiers
    <<: *ukp
    system: BERT-base with topic
    train: &base_topic {<<: *base, hypothesis: "{topic}"}
  ukp_bert_large_topic:
    kind: classifiers
    <<: *ukp
    system: BERT-large with topic
    train: &large_topic {<<: *large, hypothesis: "{topic}"}
  ibm_bert_base:
    kind: classifiers
    # For the masked sentence, list and name the corpus ibm_evidence_masked.
    <<: &ibm {corpus: ibm_evidence, split: {method: given}}
    system: BERT-base without topic
    train: *base
  ibm_bert_large: {kind: classifiers, <<: *ibm, system: BERT-large without topic, train: *large}
  ibm_bert_base_topic: {kind: classifiers, <<: *ibm, system: BERT-base with topic, train: *base_topic}
  ibm_bert_large_topic: {kind: classifiers, <<: *ibm, system: BERT-large with topic, train: *large_topic}

  # Tables 2 to 5.
  aspect_bert_base:
    kind: similarity
    <<: &aspect {corpus: ukp_aspect, split: {method: aspect_folds}}
    system: BERT-base
    train: &base_pairs
      model: google-bert/bert-base-uncased
      architecture: cross_encoder
      max_tokens: 64
      epochs: 3
      batch_size: 32
      learning_rate: 2.0e-5
  aspect_bert_large:
    kind: similarity
    <<: *aspect
    system: BERT-large
    train: &large_pairs {<<: *base_pairs, model: google-bert/bert-large-uncased}
  afs_across_bert_base:
    kind: similarity
    <<: &afs_across {corpus: afs, split: {method: leave_one_topic_out, dev: 0}}
    system: BERT-base
    train: *base_pairs
  afs_across_bert_large: {kind: similarity, <<: *afs_across, system: BERT-large, train: *large_pairs}
  afs_within_bert_base:
    kind: similarity
    <<: &afs_within {corpus: afs, split: {method: within_topic, folds: 10, dev: 0}}
    system: BERT-base
    train: *base_pairs
  afs_within_bert_large: {kind: similarity, <<: *afs_within, system: BERT-large, train: *large_pairs}
  curve_bert_base_1: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *base_pairs, topics: 1}}
  curve_bert_base_3: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *base_pairs, topics: 3}}
  curve_bert_base_5: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *base_pairs, topics: 5}}
  curve_bert_base_7: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *base_pairs, topics: 7}}
  curve_bert_base_9: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *base_pairs, topics: 9}}
  curve_bert_base_11: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *base_pairs, topics: 11}}
  curve_bert_base_13: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *base_pairs, topics: 13}}
  curve_bert_base_15: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *base_pairs, topics: 15}}
  curve_bert_base_17: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *base_pairs, topics: 17}}

  aspect_random: {kind: untrained, <<: *aspect, system: random, train: {model: random}}
  aspect_tfidf: {kind: untrained, <<: *aspect, system: tf-idf, train: {model: tfidf}}
  afs_tfidf: {kind: untrained, <<: *afs_across, system: tf-idf, train: {model: tfidf}}

# The LSTMs of Table 1, and the embeddings of Tables 2 and 3, need these.
# Put each one's files in data/embedders/NAME/. Systems whose files are missing are left out.
embedders:
  word2vec:
    kind: static
    vectors: GoogleNews-vectors-negative300.bin.gz
    source: Get it from https://code.google.com/archive/p/word2vec/.
  glove:
    kind: static
    vectors: glove.840B.300d.txt
    source: Get it from https://nlp.stanford.edu/projects/glove/.
  elmo:
    kind: elmo
    options: elmo_2x4096_512_2048cnn_2xhighway_5.5B_options.json
    weights: elmo_2x4096_512_2048cnn_2xhighway_5.5B_weights.hdf5
    source: These are the files of AllenNLP's "Original (5.5B)" model.
  infersent_glove:
    kind: infersent
    version: 1
    weights: infersent1.pkl
    vectors: glove.840B.300d.txt
    source: &infersent See https://github.com/facebookresearch/InferSent.
  infersent_fasttext: {kind: infersent, version: 2, weights: infersent2.pkl, vectors: crawl-300d-2M.vec, source: *infersent}
  bert: {kind: transformer, model: google-bert/bert-large-uncased}

lstms:
  ukp_bilstm_word2vec: {<<: *ukp, system: bilstm over word2vec, embedder: word2vec, train: &bilstm {architecture: bilstm, epochs: 10}}
  ukp_bilstm_elmo: {<<: *ukp, system: bilstm over ELMo, embedder: elmo, train: *bilstm}
  ukp_bilstm_bert: {<<: *ukp, system: bilstm over BERT-large, embedder: bert, train: *bilstm}
  ukp_outer_att_word2vec: {<<: *ukp, system: outer-att over word2vec, embedder: word2vec, train: &outer_att {architecture: outer_att, epochs: 10}}
  ukp_outer_att_elmo: {<<: *ukp, system: outer-att over ELMo, embedder: elmo, train: *outer_att}
  ukp_outer_att_bert: {<<: *ukp, system: outer-att over BERT-large, embedder: bert, train: *outer_att}
  ukp_biclstm_word2vec: {<<: *ukp, system: biclstm over word2vec, embedder: word2vec, train: &biclstm {architecture: biclstm, epochs: 10}}
  ukp_biclstm_elmo: {<<: *ukp, system: biclstm over ELMo, embedder: elmo, train: *biclstm}
  ukp_biclstm_bert: {<<: *ukp, system: biclstm over BERT-large, embedder: bert, train: *biclstm}
  ukp_ibm_attention_word2vec: {<<: *ukp, system: IBM attention over word2vec, embedder: word2vec, train: &ibm_attention {architecture: ibm_attention, epochs: 10}}
  ukp_ibm_attention_elmo: {<<: *ukp, system: IBM attention over ELMo, embedder: elmo, train: *ibm_attention}
  ukp_ibm_attention_bert: {<<: *ukp, system: IBM attention over BERT-large, embedder: bert, train: *ibm_attention}
  ibm_bilstm_glove: {<<: *ibm, system: bilstm over GloVe, embedder: glove, train: *bilstm}
  ibm_bilstm_elmo: {<<: *ibm, system: bilstm over ELMo, embedder: elmo, train: *bilstm}
  ibm_bilstm_bert: {<<: *ibm, system: bilstm over BERT-large, embedder: bert, train: *bilstm}
  ibm_outer_att_glove: {<<: *ibm, system: outer-att over GloVe, embedder: glove, train: *outer_att}
  ibm_outer_att_elmo: {<<: *ibm, system: outer-att over ELMo, embedder: elmo, train: *outer_att}
  ibm_outer_att_bert: {<<: *ibm, system: outer-att over BERT-large, embedder: bert, train: *outer_att}
  ibm_biclstm_glove: {<<: *ibm, system: biclstm over GloVe, embedder: glove, train: *biclstm}
  ibm_biclstm_elmo: {<<: *ibm, system: biclstm over ELMo, embedder: elmo, train: *biclstm}
  ibm_biclstm_bert: {<<: *ibm, system: biclstm over BERT-large, embedder: bert, train: *biclstm}
  ibm_ibm_attention_glove: {<<: *ibm, system: IBM attention over GloVe, embedder: glove, train: *ibm_attention}
  ibm_ibm_attention_elmo: {<<: *ibm, system: IBM attention over ELMo, embedder: elmo, train: *ibm_attention}
  ibm_ibm_attention_bert: {<<: *ibm, system: IBM attention over BERT-large, embedder: bert, train: *ibm_attention}

vector_similarities:
  aspect_infersent_fasttext: {<<: *aspect, system: InferSent with fastText, embedder: infersent_fasttext}
  aspect_infersent_glove: {<<: *aspect, system: InferSent with GloVe, embedder: infersent_glove}
  aspect_mean_glove: {<<: *aspect, system: averaged GloVe, embedder: glove}
  aspect_mean_elmo: {<<: *aspect, system: averaged ELMo, embedder: elmo}
  aspect_mean_bert: {<<: *aspect, system: averaged BERT-large, embedder: bert}
  afs_infersent_fasttext: {<<: *afs_across, system: InferSent with fastText, embedder: infersent_fasttext}
  afs_infersent_glove: {<<: *afs_across, system: InferSent with GloVe, embedder: infersent_glove}
  afs_mean_glove: {<<: *afs_across, system: averaged GloVe, embedder: glove}
  afs_mean_elmo: {<<: *afs_across, system: averaged ELMo, embedder: elmo}
  afs_mean_bert: {<<: *afs_across, system: averaged BERT-large, embedder: bert}
  aspect_svr: {<<: *aspect, system: "SVR over word2vec, with a parser and Empath", embedder: word2vec, method: svr_full}
  afs_across_svr: {<<: *afs_across, system: "SVR over word2vec, with a parser and Empath", embedder: word2vec, method: svr_full}
  afs_within_svr: {<<: *afs_within, system: "SVR over word2vec, with a parser and Empath", embedder: word2vec, method: svr_full}

tune: {lowest: 0, highest: 0.95, step: 0.05, smoothing: 0, other_clusterings: [aspect_tfidf, aspect_bert_base]}

exports: {}
measures: {}
maps: {}

# Feger et al. 2025. aec, afs_quality, taco and vacc must be placed by hand. docs/study.md explains each key.
studies:
  feger:
    corpora: &study_corpora [abstrct, acqua, aec, afs_quality, arguminsci, ce, cmv, finarg,
                             iam_claims, pe, sciark, taco, ukp_sentential, uselec, vacc, webis, wtp]
    draw: {seeds: &study_seeds [42, 51099, 374318]}
  feger_by_document:
    corpora: *study_corpora
    draw: {seeds: *study_seeds, split: document}

study_baselines:
  study_random: &baseline
    study: feger
    model: random
    grid: {seeds: *study_seeds, protocols: [pairwise, leave_one_out]}
  study_tree: {<<: *baseline, model: decision_tree}

# The `controls` and `by_document` entries, and the contrastive run, are not in the paper.
study_runs:
  bert_pairwise: &bert
    study: feger
    system: BERT
    published_as: BERT
    train: {model: google-bert/bert-base-uncased}
    grid: &pairwise
      seeds: *study_seeds
      learning_rates: [2.0e-5, 3.0e-5, 4.0e-5, 5.0e-5]
      manipulations: [plain, content_words]
  bert_joint: {<<: *bert, grid: &joint {<<: *pairwise, protocols: [leave_one_out]}}
  bert_controls: {<<: *bert, grid: &controls {<<: *pairwise, manipulations: [no_markers, function_words]}}
  bert_by_document: {<<: *bert, study: feger_by_document, grid: &leak {<<: *pairwise, manipulations: [plain]}}
  roberta_pairwise: &roberta
    study: feger
    system: RoBERTa
    published_as: RoBERTa
    train: {model: FacebookAI/roberta-base}
    grid: *pairwise
  roberta_joint: {<<: *roberta, grid: *joint}
  roberta_controls: {<<: *roberta, grid: *controls}
  roberta_by_document: {<<: *roberta, study: feger_by_document, grid: *leak}
  distilbert_pairwise: &distilbert
    study: feger
    system: DistilBERT
    published_as: DistilBERT
    train: {model: distilbert/distilbert-base-uncased}
    grid: *pairwise
  distilbert_joint: {<<: *distilbert, grid: *joint}
  distilbert_controls: {<<: *distilbert, grid: *controls}
  distilbert_by_document: {<<: *distilbert, study: feger_by_document, grid: *leak}
  wrap_pairwise: &wrap
    study: feger
    system: WRAP
    published_as: WRAP
    train: {model: TomatenMarc/WRAPresentations}
    grid: *pairwise
  wrap_joint: {<<: *wrap, grid: *joint}
  wrap_controls: {<<: *wrap, grid: *controls}
  wrap_by_document: {<<: *wrap, study: feger_by_document, grid: *leak}

contrastive_runs:
  roberta_contrastive:
    study: feger
    system: RoBERTa
    # WRAP learned from TACO's tweets. UKP can be had, and is then not a target.
    pretrain: {model: FacebookAI/roberta-base, corpora: [ukp_sentential]}
    train: {model: FacebookAI/roberta-base}
    grid: *pairwise

report:
  title: Reimers et al. 2019 and Feger et al. 2025, run with argsift
