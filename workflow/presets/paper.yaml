# The fine-tuned BERT models and the tf-idf baseline of Reimers et al. 2019, with the paper's
# settings and ten seeds. For a GPU or a cluster. docs/params.md explains each key.
format: 1
seeds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]

# From the catalogue. ukp_sentential must be placed by hand, unless ARGSIFT_MIRROR has it.
corpora: [ukp_sentential, ukp_aspect, afs, ibm_evidence]
downloads: {}
own_corpora: {}
consolidate: {}

# Table 1.
classifiers:
  ukp_bert_base:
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
    <<: *ukp
    system: BERT-large without topic
    train: &large {<<: *base, model: google-bert/bert-large-uncased}
  ukp_bert_base_topic:
    <<: *ukp
    system: BERT-base with topic
    train: &base_topic {<<: *base, hypothesis: "{topic}"}
  ukp_bert_large_topic:
    <<: *ukp
    system: BERT-large with topic
    train: &large_topic {<<: *large, hypothesis: "{topic}"}
  ibm_bert_base:
    <<: &ibm {corpus: ibm_evidence, split: {method: given}}
    system: BERT-base without topic
    train: *base
  ibm_bert_large: {<<: *ibm, system: BERT-large without topic, train: *large}
  ibm_bert_base_topic: {<<: *ibm, system: BERT-base with topic, train: *base_topic}
  ibm_bert_large_topic: {<<: *ibm, system: BERT-large with topic, train: *large_topic}

# Tables 2, 3 and 5.
similarities:
  aspect_bert_base:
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
    <<: *aspect
    system: BERT-large
    train: &large_pairs {<<: *base_pairs, model: google-bert/bert-large-uncased}
  afs_across_bert_base:
    <<: &afs_across {corpus: afs, split: {method: leave_one_topic_out, dev: 0}}
    system: BERT-base
    train: *base_pairs
  afs_across_bert_large: {<<: *afs_across, system: BERT-large, train: *large_pairs}
  afs_within_bert_base:
    <<: &afs_within {corpus: afs, split: {method: within_topic, folds: 10, dev: 0}}
    system: BERT-base
    train: *base_pairs
  afs_within_bert_large: {<<: *afs_within, system: BERT-large, train: *large_pairs}

embeddings:
  aspect_tfidf: {<<: *aspect, system: tf-idf, embed: {model: tfidf}}
  afs_tfidf: {<<: *afs_across, system: tf-idf, embed: {model: tfidf}}

tune: {lowest: 0, highest: 0.95, step: 0.05, smoothing: 0}

exports: {}
measures: {}
maps: {}

report:
  title: Reimers et al. 2019, run with argsift
