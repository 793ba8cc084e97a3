# The real corpora, with models that train in hours on two cores. docs/params.md explains each key.
format: 2
seeds: [0]

# From the catalogue. ukp_sentential must be placed by hand, unless ARGSIFT_MIRROR has it.
corpora: [ukp_sentential, ukp_aspect, afs, ibm_evidence, argkp, iam, argument_aspect_corpus, votes_convarg,
          abstrct, acqua, arguminsci, ce, cmv, finarg, iam_claims, pe, sciark, uselec, webis, wtp,
          gaic_aec, gaic_afs, room_for_debate, room_for_debate_gists, cofe, deliberationbank, argq30k,
          valueeval23, perspectrum, perspectrum_pairs, argkp_matches, argkp_claims,
          room_for_debate_sides, room_for_debate_claims, room_for_debate_sentences,
          room_for_debate_points, room_for_debate_reasons, room_for_debate_matches, argq30k_matches,
          polis, polis_sides, polis_claims, polis_subjects, polis_matches, xstance_de, xstance_fr]
downloads: {}
own_corpora:
  consultations:  # Model-written and model-labelled.
    path: data/sample/consultations.csv
    shape: sentences
  replies:  # Likewise.
    path: data/sample/replies.csv
    shape: sentences
  hard_replies: {path: data/labels/hard_replies.csv, shape: sentences}  # Likewise.
  open_answers: {path: data/labels/open_answers.csv, shape: sentences}  # Likewise.
  threads: {path: data/labels/threads.csv, shape: sentences}  # Likewise.
  other_languages: {path: data/labels/other_languages.csv, shape: sentences}  # Likewise.
consolidate: {}
extended:
  ibm_and_ukp: {corpus: ibm_evidence, extra: ukp_sentential, max_rows: 1500}
  aspect_and_afs: {corpus: ukp_aspect, extra: afs, max_rows: 1000}

systems:
  ukp_deberta:
    kind: classifiers
    <<: &ukp {corpus: ukp_sentential, split: {method: leave_one_topic_out, max_dev_rows: 150}}
    system: nli-deberta-v3-xsmall, tuned, with topic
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
  ukp_probe:
    kind: classifiers
    <<: *ukp
    system: &probe nli-deberta-v3-large, linear head on layer 19
    train: &large
      model: cross-encoder/nli-deberta-v3-large
      revision: bab4bc7178836f731dcfd18c06ca9def0a137712
      hypothesis: We should support {topic}.
      layers: 19
      epochs: 0
  debate_probe:  # The recipe above, on a corpus that took no part in choosing it.
    kind: classifiers
    <<: &debate {corpus: room_for_debate, split: {method: given, max_dev_rows: 150}}
    system: *probe
    train: *large
  ibm_bert_base_topic:
    kind: classifiers
    <<: &ibm {corpus: ibm_evidence, split: {method: given}}
    system: BERT-base with topic
    train: &bert_with_topic
      model: google-bert/bert-base-uncased
      hypothesis: "{topic}"
      max_tokens: 64
      epochs: 3
      batch_size: 16
      learning_rate: 2.0e-5
  ukp_bert_base_topic:
    kind: classifiers
    <<: *ukp
    system: BERT-base with topic
    train: {<<: *bert_with_topic, epochs: 2}  # As the authors' script has it. Their paper says 3.
  ibm_deberta: &ibm_deberta
    kind: classifiers
    <<: *ibm
    system: nli-deberta-v3-large, layers 16 to 18 tuned
    train: &ibm_tuning
      <<: *large
      hypothesis: "{topic}."
      max_tokens: 96
      layers: 18
      top_layers: 3
      adapter_rank: 16
      epochs: 1
      batch_size: 16
      learning_rate: 1.0e-3
      dropout: false
      runs: 3
  ibm_deberta_extra: {kind: classifiers, <<: *ibm_deberta, corpus: ibm_and_ukp, train: {<<: *ibm_tuning, runs: 1}}

  ukp_bag_of_words: {<<: [*ukp, &bag_of_words {kind: bag_of_words, system: bag of words, train: {}}]}
  ibm_bag_of_words: {<<: [*ibm, *bag_of_words]}
  debate_bag_of_words: {<<: [*debate, *bag_of_words]}

  aspect_mpnet:
    kind: similarity
    <<: &aspect {corpus: ukp_aspect, split: {method: aspect_folds}}
    system: all-mpnet-base-v2 bi-encoder, tuned
    train:
      model: sentence-transformers/all-mpnet-base-v2
      revision: e8c3b32edf5434bc2275fc9bab85f82640a19130
      topic_removal: 1
      epochs: 2
      batch_size: 200  # A whole topic, so that each sentence is encoded once an epoch.
      learning_rate: 1.0e-4
      dropout: false
      top_layers: 6
  aspect_matcher:
    kind: similarity
    <<: *aspect
    system: &matcher all-mpnet-base-v2 token matcher
    train: &matching
      model: sentence-transformers/all-mpnet-base-v2
      revision: e8c3b32edf5434bc2275fc9bab85f82640a19130
      architecture: token_matcher
      topic_removal: 1
      epochs: 7
      batch_size: 200
      learning_rate: 0.05
      runs: 3
  aspect_matcher_neighbours: &neighbours
    kind: similarity
    <<: *aspect
    system: all-mpnet-base-v2 token matcher, with 4 neighbours
    train: {<<: *matching, neighbours: 4}
  aspect_matcher_extra: {kind: similarity, <<: *neighbours, corpus: aspect_and_afs, train: {<<: *matching, neighbours: 4, runs: 1}}
  perspectrum_matcher:  # The same recipe, on a corpus that took no part in choosing it.
    kind: similarity
    <<: &perspectrum {corpus: perspectrum_pairs, split: {method: given}}
    system: *matcher
    train: {<<: *matching, runs: 1}
  afs_within_minilm:
    kind: similarity
    <<: &afs_within {corpus: afs, split: {method: within_topic, folds: 10, dev: 0}}
    system: &minilm all-MiniLM-L6-v2 bi-encoder, tuned
    train: &minilm_pairs
      model: sentence-transformers/all-MiniLM-L6-v2
      revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
      topic_removal: 1
      epochs: 1
      batch_size: 200
      learning_rate: 4.0e-4
      dropout: false
      top_layers: 2
  afs_across_minilm:
    kind: similarity
    <<: &afs_across {corpus: afs, split: {method: leave_one_topic_out, dev: 0}}
    system: *minilm
    train: *minilm_pairs
  afs_across_matcher:
    kind: similarity
    <<: *afs_across
    system: *matcher
    train: &afs_matching {<<: *matching, epochs: 5, batch_size: 128}
  afs_across_bert_base:
    kind: similarity
    <<: *afs_across
    system: BERT-base
    train: &bert_pairs
      model: google-bert/bert-base-uncased
      architecture: cross_encoder
      max_tokens: 64
      epochs: 3
      batch_size: 32
      learning_rate: 2.0e-5
  aspect_bert_base: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *bert_pairs, score_in_int8: true}}
  afs_within_matcher: {kind: similarity, <<: *afs_within, system: *matcher, train: {<<: *afs_matching, runs: 1}}
  curve_bert_base_1: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *bert_pairs, clustered: false, topics: 1}}
  curve_bert_base_3: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *bert_pairs, clustered: false, topics: 3}}
  curve_bert_base_5: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *bert_pairs, clustered: false, topics: 5}}
  curve_bert_base_7: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *bert_pairs, clustered: false, topics: 7}}
  curve_bert_base_9: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *bert_pairs, clustered: false, topics: 9}}
  curve_bert_base_11: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *bert_pairs, clustered: false, topics: 11}}
  curve_bert_base_13: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *bert_pairs, clustered: false, topics: 13}}
  curve_bert_base_15: {kind: similarity, <<: *aspect, system: BERT-base, train: {<<: *bert_pairs, clustered: false, topics: 15}}
  curve_minilm_1: {kind: similarity, <<: *aspect, system: *minilm, train: {<<: *minilm_pairs, epochs: 2, topics: 1}}
  curve_minilm_3: {kind: similarity, <<: *aspect, system: *minilm, train: {<<: *minilm_pairs, epochs: 2, topics: 3}}
  curve_minilm_5: {kind: similarity, <<: *aspect, system: *minilm, train: {<<: *minilm_pairs, epochs: 2, topics: 5}}
  curve_minilm_7: {kind: similarity, <<: *aspect, system: *minilm, train: {<<: *minilm_pairs, epochs: 2, topics: 7}}
  curve_minilm_9: {kind: similarity, <<: *aspect, system: *minilm, train: {<<: *minilm_pairs, epochs: 2, topics: 9}}
  curve_minilm_11: {kind: similarity, <<: *aspect, system: *minilm, train: {<<: *minilm_pairs, epochs: 2, topics: 11}}
  curve_minilm_13: {kind: similarity, <<: *aspect, system: *minilm, train: {<<: *minilm_pairs, epochs: 2, topics: 13}}
  curve_minilm_15: {kind: similarity, <<: *aspect, system: *minilm, train: {<<: *minilm_pairs, epochs: 2, topics: 15}}
  curve_minilm_17: {kind: similarity, <<: *aspect, system: *minilm, train: {<<: *minilm_pairs, epochs: 2, topics: 17}}

  aspect_random: {kind: untrained, <<: *aspect, system: random, train: {model: random}}
  aspect_tfidf: {kind: untrained, <<: *aspect, system: tf-idf, train: {model: tfidf}}
  perspectrum_tfidf: {kind: untrained, <<: *perspectrum, system: tf-idf, train: {model: tfidf}}
  perspectrum_mpnet:
    kind: untrained
    <<: *perspectrum
    system: all-mpnet-base-v2, untuned
    train: {model: sentence-transformers/all-mpnet-base-v2, revision: e8c3b32edf5434bc2275fc9bab85f82640a19130}
  afs_tfidf: {kind: untrained, <<: *afs_across, system: tf-idf, train: {model: tfidf}}
  afs_tfidf_all:
    {kind: untrained, <<: *afs_across, system: tf-idf with all topics' words, train: {model: tfidf, vocabulary: all}}

embedders:
  glove_50d:  # Without it, its systems are left out.
    kind: static
    vectors: glove.6B.50d.txt
    source: It is in glove.6B.zip, from https://nlp.stanford.edu/projects/glove/.
  bert_base: {kind: transformer, model: google-bert/bert-base-uncased}

lstms:
  ukp_bilstm_glove_50d:
    {<<: *ukp, system: bilstm over GloVe 50d, embedder: glove_50d, train: &lstm {architecture: bilstm, hidden_size: 64, epochs: 5, batch_size: 64, learning_rate: 5.0e-3}}
  ukp_outer_att_glove_50d:
    {<<: *ukp, system: outer-att over GloVe 50d, embedder: glove_50d, train: {<<: *lstm, architecture: outer_att}}
  ukp_biclstm_glove_50d:
    {<<: *ukp, system: biclstm over GloVe 50d, embedder: glove_50d, train: {<<: *lstm, architecture: biclstm}}
  ukp_ibm_attention_glove_50d:
    {<<: *ukp, system: IBM attention over GloVe 50d, embedder: glove_50d, train: {<<: *lstm, architecture: ibm_attention}}
  ibm_bilstm_glove_50d:
    {<<: *ibm, system: bilstm over GloVe 50d, embedder: glove_50d, train: {<<: *lstm, architecture: bilstm}}
  ibm_outer_att_glove_50d:
    {<<: *ibm, system: outer-att over GloVe 50d, embedder: glove_50d, train: {<<: *lstm, architecture: outer_att}}
  ibm_biclstm_glove_50d:
    {<<: *ibm, system: biclstm over GloVe 50d, embedder: glove_50d, train: {<<: *lstm, architecture: biclstm}}
  ibm_ibm_attention_glove_50d:
    {<<: *ibm, system: IBM attention over GloVe 50d, embedder: glove_50d, train: {<<: *lstm, architecture: ibm_attention}}

vector_similarities:
  aspect_mean_glove_50d: {<<: *aspect, system: averaged GloVe 50d, embedder: glove_50d}
  aspect_mean_bert_base: {<<: *aspect, system: averaged BERT-base, embedder: bert_base}
  afs_mean_glove_50d: {<<: *afs_across, system: averaged GloVe 50d, embedder: glove_50d}
  afs_mean_bert_base: {<<: *afs_across, system: averaged BERT-base, embedder: bert_base}
  aspect_svr_glove_50d: {<<: [*aspect, &svr {system: SVR over GloVe 50d, embedder: glove_50d, method: svr}]}
  afs_across_svr_glove_50d: {<<: [*afs_across, *svr]}
  afs_within_svr_glove_50d: {<<: [*afs_within, *svr]}
  afs_across_svr_full_glove_50d:
    <<: [*afs_across, &svr_full {system: "SVR over GloVe 50d, with a parser and Empath", embedder: glove_50d, method: svr_full}]
  afs_within_svr_full_glove_50d: {<<: [*afs_within, *svr_full]}

agreements:
  convarg_people: {votes: votes_convarg, labels: {a1: 1, a2: 0, equal: 0}}

tune:
  lowest: 0
  highest: 0.95
  step: 0.01
  smoothing: 0.05  # Four dev topics give a jagged curve.
  other_clusterings: [aspect_mpnet, aspect_matcher]
  decision_rule: [ukp_deberta, ukp_probe, debate_probe]

# The models that argsift ships: `make ship` copies this export into the package.
exports:
  default:
    seed: 0
    mix:
      stance_rows:
        room_for_debate: 2400
        room_for_debate_sides: 1400
        room_for_debate_sentences: 1000
        room_for_debate_gists: 1400
        polis_sides: 1000
        perspectrum: 4600
        argq30k: 6000
        consultations: 4000
        replies: 500
        hard_replies: 2000
      repeats: {room_for_debate_sentences: 2, consultations: 2, replies: 3, hard_replies: 3}
      composed: {consultations: 900, replies: 600, hard_replies: 700, perspectrum: 200}
      phrases: {consultations: 600, replies: 400, hard_replies: 500, perspectrum: 400}
      reworded: 0.7
      wordings: [data/labels/wordings.csv]
      off_topic: 0.07
      claim_rows: {argkp_claims: 3600, polis_claims: 2800, polis_subjects: 700, room_for_debate_claims: 400,
                   open_answers: 2600}
      point_rows: {consultations: 4000, room_for_debate_sentences: 1500, polis: 900, perspectrum: 1500, argkp: 1200}
      point_wording: "Point: {point}"
      subjects: data/labels/point_subjects.csv
      # A short second round adds topics that are bare subjects, and names. The rest keeps the first in mind.
      then:
        - stance_rows: {room_for_debate: 350, room_for_debate_sides: 200, room_for_debate_sentences: 600,
                        room_for_debate_gists: 400, polis_sides: 200, perspectrum: 800, argq30k: 2800,
                        consultations: 2000, replies: 200, hard_replies: 500}
          repeats: {}
          composed: {consultations: 150, replies: 100, hard_replies: 100}
          phrases: {consultations: 200, hard_replies: 150}
          reworded: 0.8
          wordings: [data/labels/wordings.csv, data/labels/subjects.csv]
          off_topic: 0.06
          claim_rows: {argkp_claims: 500, polis_claims: 500, polis_subjects: 150, open_answers: 500}
          point_rows: {consultations: 600, room_for_debate_sentences: 300, polis: 200}
          names:
            wording: Heading.
            labels: data/labels/names.csv
            points: {consultations: 250, room_for_debate_sentences: 100, polis_claims: 100, open_answers: 150,
                     argkp_claims: 100}
        # The third has the points and names that real maps ask about.
        - &real_points
          stance_rows: {room_for_debate: 220, room_for_debate_sides: 150, room_for_debate_reasons: 1100, threads: 1100,
                        argq30k: 450, consultations: 200, hard_replies: 400}
          repeats: {}
          composed: {}
          phrases: {consultations: 80}
          reworded: 0.4
          wordings: [data/labels/wordings.csv, data/labels/subjects.csv]
          off_topic: 0.06
          claim_rows: {room_for_debate_matches: 1600, polis_matches: 900, argq30k_matches: 800, argkp_claims: 900,
                       polis_claims: 500, polis_subjects: 250, open_answers: 1200}
          point_rows: {room_for_debate_points: 1700, consultations: 600}
          named_share: 1
          names:
            wording: Heading.
            labels: data/labels/headings.csv
            points: {consultations: 100, open_answers: 150}
        # The last has the code book's subjects.
        - &code_book
          stance_rows: {room_for_debate: 250, room_for_debate_sides: 150, room_for_debate_reasons: 600, threads: 450,
                        argq30k: 400, hard_replies: 450}
          repeats: {}
          composed: {}
          phrases: {hard_replies: 60}
          reworded: 0.4
          wordings: [data/labels/wordings.csv, data/labels/subjects.csv]
          off_topic: 0.06
          claim_rows: {room_for_debate_matches: 600, polis_matches: 300, argkp_claims: 300, open_answers: 400}
          point_rows: {room_for_debate_points: 400, consultations: 300}
          named_share: 1
          subject_rows: {room_for_debate_points: 2400, consultations: 2400, polis: 700, argkp: 700}
      second_reader:
        - stance_rows: {room_for_debate: 1400, room_for_debate_sides: 1300, room_for_debate_sentences: 900,
                        room_for_debate_gists: 1000, room_for_debate_reasons: 1800, polis_sides: 700,
                        perspectrum: 900, argq30k: 1600, consultations: 1300, replies: 400, hard_replies: 1600,
                        threads: 1100}
          repeats: {}
          composed: {consultations: 100, replies: 100, hard_replies: 150}
          phrases: {consultations: 100, hard_replies: 100}
          reworded: 0.6
          wordings: [data/labels/wordings.csv, data/labels/subjects.csv]
          off_topic: 0.05
          claim_rows: {}
          point_rows: {}
        - *real_points
        - *code_book
      multilingual:
        - stance_rows: {other_languages: 3600, argq30k: 2000, perspectrum: 600, consultations: 1000, polis_sides: 400,
                        room_for_debate_reasons: 800, hard_replies: 500, threads: 400}
          repeats: {}
          composed: {}
          phrases: {}
          reworded: 0
          off_topic: 0.03
          claim_rows: {polis_matches: 400, argq30k_matches: 200, argkp_claims: 300, polis_subjects: 100, open_answers: 700}
          point_rows: {consultations: 400}
          named_share: 1
          names:
            wording: Heading.
            labels: data/labels/names.csv
            points: {consultations: 60, open_answers: 100}
      similarity_pairs: {argkp_claims: 55000, consultations: 55000, perspectrum: 16000, polis_claims: 35000,
                         room_for_debate_points: 160000}
      subject_pairs: {room_for_debate_points: 30000, consultations: 30000, polis: 7000, argkp: 7000}
      # The subjects of the Argument Aspect Corpus, on which further points are scored.
      similarity_leave_out: [drug, handgun, firearm, minimum wage, nuclear energy, nuclear power]
      leave_out: [
        # The subjects of ArgKP's dev topics, of the test comments and of the sample's map.
        uniform, gun, arms, affirmative action, austerity, tariff, homeschool, home school, doping,
        performance-enhancing, performance enhancing, dual citizenship, capital gains, selling houses,
        hijab, obes, handgun, firearm, dress code, quota, pedestrian, drilling, timed-entry,
        # Those on which points are scored or audited.
        abortion, marijuana, cannabis, climate, global warming, carbon tax, carbon trad, emissions trad,
        kyoto, methane, proctor, basic income, minimum wage, electoral reform, proportional representation,
        multi-party,
        # Topics that do not say which side is which.
        "shouldn't", "no, it", "no, the", ruining, fees are necessary, the threat has]
      leave_out_texts: [abortion, pro-life, pro-choice, fetus, foetus, marijuana, cannabis, proctor]
      tune_on: [cloning, child actors, compulsory voting, space exploration, journalism,
                library, marina, downvote, reservoir, pigeon, payday]
      max_tuning_rows: 150
      tuning_sentences: {room_for_debate_sentences: 200, hard_replies: 160}
      tuning_comments: {room_for_debate: 460, polis_sides: 200, hard_replies: 160}
    classification: &reader
      model: cross-encoder/nli-deberta-v3-xsmall
      revision: a150876415327c80daeff35ca6f68f5ed8cf5c24
      hypothesis: "{topic}"
      max_tokens: 256
      epochs: 1
      batch_size: 16
      learning_rate: 7.0e-4
      dropout: false
      top_layers: 8
      adapter_rank: 16
    second_reader:
      <<: *reader
      model: cross-encoder/nli-deberta-v3-base
      revision: 6c749ce3425cd33b46d187e45b92bbf96ee12ec7
      learning_rate: 5.0e-4
    multilingual:
      <<: *reader
      model: MoritzLaurer/mDeBERTa-v3-base-mnli-xnli
      revision: 8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c
      learning_rate: 5.0e-4
    tested_languages: [de, fr]
    similarity:
      model: sentence-transformers/all-MiniLM-L6-v2
      revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
      max_tokens: 96
      topic_removal: 1
      epochs: 1
      batch_size: 1000  # so that each block is one step
      learning_rate: 1.0e-3
      dropout: false
      adapter_rank: 16

measures:
  # Dev rows, on which to compare one recipe for the export above with another.
  candidate_comments: &candidate
    {system: the exported models, model: results/exports/default, corpus: room_for_debate, rows: dev, unit: comment}
  candidate_premises: {<<: *candidate, corpus: valueeval23}
  # The model card's scores, of the models in the package.
  shipped_room_for_debate: &comments
    <<: &shipped {system: shipped models (extra data), model: src/argsift/models/shipped}
    corpus: room_for_debate
    rows: test
    unit: comment
    labels: 50
  shipped_dev_comments: {<<: *shipped, corpus: room_for_debate, rows: dev, unit: comment}
  shipped_cofe: {<<: *comments, corpus: cofe}
  shipped_deliberationbank: {<<: *comments, corpus: deliberationbank}
  shipped_german: {<<: *comments, corpus: xstance_de, labels: 0, max_topics: 30}
  shipped_french: {<<: *comments, corpus: xstance_fr, labels: 0, max_topics: 70}
  shipped_argkp:
    <<: *shipped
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
      # A negative wording that training never used.
      unlisted_negative:
        same:
          uniform: We should do away with school uniforms
          arms: We should do away with gun ownership
          affirmative: We should do away with affirmative action
        opposite: {austerity: We should do away with austerity}
  shipped_ukp: {<<: *shipped, corpus: ukp_sentential, rows: test, topics: [uniform, gun]}

maps:
  high_street:
    input: data/sample/comments.csv
    model: results/exports/default
    options:
      topic: Should the town close the High Street to cars?
      group_by: respondent

# Feger et al. 2025 on the 15 corpora whose text can be had. docs/study.md explains each key.
studies:
  feger:
    corpora: &study_corpora [abstrct, acqua, gaic_aec, gaic_afs, arguminsci, ce, cmv, finarg,
                             iam_claims, pe, sciark, ukp_sentential, uselec, webis, wtp]
    draw: {seeds: &study_seeds [42, 51099, 374318]}
  feger_extra:
    corpora: *study_corpora
    draw: {seeds: [42], extra: [ibm_evidence, consultations]}
    features: basic

study_baselines:
  study_random: &baseline
    study: feger
    model: random
    grid: {seeds: *study_seeds, protocols: [pairwise, leave_one_out]}
  study_tree: {<<: *baseline, model: decision_tree}

study_runs:
  study_distilbert: &study_distilbert
    study: feger
    system: DistilBERT, top 3 layers tuned
    published_as: DistilBERT
    grid: {seeds: [42]}
    train: &top_three {model: distilbert/distilbert-base-uncased, learning_rate: 1.0e-4, top_layers: 3, dropout: false}
  study_distilbert_content_words: {<<: *study_distilbert, grid: &content_words {seeds: [42], manipulations: [content_words]}}
  study_distilbert_leave_one_out: {<<: *study_distilbert, grid: {seeds: [42], protocols: [leave_one_out]}}
  study_bert: &study_bert
    <<: *study_distilbert
    system: BERT, top 3 layers tuned
    published_as: BERT
    grid: {seeds: [42]}
    train: {<<: *top_three, model: google-bert/bert-base-uncased}
  study_bert_content_words: {<<: *study_bert, grid: *content_words}
  study_roberta: &study_roberta
    <<: *study_distilbert
    system: RoBERTa, top 3 layers tuned
    published_as: RoBERTa
    grid: {seeds: [42]}
    train: {<<: *top_three, model: FacebookAI/roberta-base}
  study_roberta_content_words: {<<: *study_roberta, grid: *content_words}
  study_minilm: &study_minilm
    study: feger
    system: all-MiniLM-L6-v2, top 2 layers tuned
    grid: {seeds: *study_seeds}
    train: &minilm_recipe
      model: sentence-transformers/all-MiniLM-L6-v2
      revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
      epochs: 2
      learning_rate: 1.0e-3
      top_layers: 2
      dropout: false
  study_probe: &study_probe
    study: feger
    system: nli-deberta-v3-base, linear head on layer 9
    grid: {seeds: [42], protocols: [pairwise, leave_one_out]}
    train:
      model: cross-encoder/nli-deberta-v3-base
      revision: 6c749ce3425cd33b46d187e45b92bbf96ee12ec7
      max_tokens: 64
      hypothesis: This is an arguable claim.
      layers: 9
      epochs: 0
  study_probe_extra: {<<: *study_probe, study: feger_extra, grid: {seeds: [42], protocols: [leave_one_out]}}

contrastive_runs:
  study_minilm_contrastive:
    <<: *study_minilm
    # Neither corpus is in the study, so every target stays.
    pretrain:
      <<: *minilm_recipe
      corpora: [ibm_evidence, consultations]
      learning_rate: 5.0e-5
      top_layers: null

report:
  title: argsift on two cores
