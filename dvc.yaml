# The only statement of the graph. Snakemake reads it too: see workflow/graph.py.
# A stage lists the code it imports among its deps; a test keeps these lists true.
# `meta.heavy` marks the stages that run a model, which Snakemake gives more threads.
# `meta.local` marks those that are not sent to a cluster's nodes, which may have no network.
vars:
  # The optional sections of params.yaml.
  - {extended: {}, embedders: {}, lstms: {}, vector_similarities: {}, agreements: {}}
  - {studies: {}, study_baselines: {}, study_runs: {}, contrastive_runs: {}}
stages:
  # First in the file, so that `dvc repro` runs it first.
  check:
    meta: {local: true}
    cmd: python -m stages.check results/plan.json results/study/names.json
    deps:
      - stages/check.py
      - stages/plan.py
      - stages/schema.py
      - stages/study_schema.py
      - src/argsift_lab/study/options.py
      - stages/script.py
      - src/argsift/errors.py
      - src/argsift/files.py
      - src/argsift/settings.py
      - src/argsift_lab/corpora
      - src/argsift/crowd/options.py
      - src/argsift/documents
      - src/argsift_lab/systems/embedders/options.py
      - src/argsift_lab/systems/untrained/options.py
      - src/argsift_lab/evaluation/options.py
      - src/argsift_lab/export/options.py
      - src/argsift/mapping/options.py
      - src/argsift_lab/training/recipe.py
      - src/argsift/stances.py
      - src/argsift/tables.py
    params:
      - params.yaml:
    outs:
      # Persistent, so that DVC runs the check again and never restores it.
      - results/plan.json: {persist: true}
      - results/study/names.json: {persist: true}

  fetch:
    foreach: ${corpora}
    do:
      meta: {local: true}
      cmd: python -m stages.fetch ${item} data/raw/${item}
      deps: &fetch_code
        - stages/fetch.py
        - stages/script.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/corpora/catalogue.py
        - src/argsift_lab/corpora/catalogue.toml
        - src/argsift_lab/corpora/checksums
        - src/argsift_lab/corpora/fetch.py
      outs:
        # Persistent, so that files placed here by hand stay.
        - data/raw/${item}: {persist: true}

  fetch_own:
    foreach: ${downloads}
    do:
      meta: {local: true}
      cmd: python -m stages.fetch ${key} data/downloads/${key} --own
      deps: *fetch_code
      params:
        - downloads
      outs:
        - data/downloads/${key}: {persist: true}

  prepare:
    foreach: ${corpora}
    do:
      cmd: python -m stages.prepare ${item} data/prepared/${item}.parquet --source data/raw/${item}
      deps:
        - data/raw/${item}
        - stages/prepare.py
        - stages/script.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/corpora
        - src/argsift/documents
        - src/argsift/stances.py
        - src/argsift/tables.py
      outs:
        - data/prepared/${item}.parquet

  prepare_own:
    foreach: ${own_corpora}
    do:
      cmd: python -m stages.prepare ${key} data/prepared/${key}.parquet
      deps:
        - ${item.path}
        - stages/prepare.py
        - stages/script.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/corpora
        - src/argsift/documents
        - src/argsift/stances.py
        - src/argsift/tables.py
      params:
        - own_corpora.${key}
      outs:
        - data/prepared/${key}.parquet

  consolidate:
    foreach: ${consolidate}
    do:
      cmd: >-
        python -m stages.consolidate ${key} data/prepared/${item.votes}.parquet
        data/prepared/${item.items}.parquet data/prepared/${key}.parquet
        results/votes/${key}.workers.parquet results/votes/${key}.json
      deps:
        - data/prepared/${item.votes}.parquet
        - data/prepared/${item.items}.parquet
        - stages/consolidate.py
        - stages/script.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/corpora/own.py
        - src/argsift/crowd
        - src/argsift/documents
        - src/argsift/stances.py
        - src/argsift/tables.py
      params:
        - consolidate.${key}
      outs:
        - data/prepared/${key}.parquet
        - results/votes/${key}.workers.parquet
      metrics:
        - results/votes/${key}.json

  extend:
    foreach: ${extended}
    do:
      cmd: >-
        python -m stages.extend ${key} data/prepared/${item.corpus}.parquet
        data/prepared/${item.extra}.parquet data/prepared/${key}.parquet
      deps:
        - data/prepared/${item.corpus}.parquet
        - data/prepared/${item.extra}.parquet
        - stages/extend.py
        - stages/script.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/tables.py
      params:
        - extended.${key}
      outs:
        - data/prepared/${key}.parquet

  agreement:
    foreach: ${agreements}
    do:
      cmd: python -m stages.agreement ${key} data/prepared results/predictions/${key}.parquet
      deps:
        - data/prepared
        - stages/agreement.py
        - stages/script.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/corpora/own.py
        - src/argsift/crowd
        - src/argsift/documents
        - src/argsift_lab/evaluation/metrics.py
        - src/argsift/stances.py
        - src/argsift/tables.py
      params:
        - agreements.${key}
      outs:
        - results/predictions/${key}.parquet

  split_classifier:
    foreach: ${classifiers}
    do:
      <<: &split
        deps:
          - data/prepared/${item.corpus}.parquet
          - stages/split.py
          - stages/script.py
          - src/argsift/errors.py
          - src/argsift/files.py
          - src/argsift/settings.py
          - src/argsift_lab/corpora/aspect_folds.toml
          - src/argsift_lab/corpora/splits.py
          - src/argsift_lab/corpora/subjects.py
          - src/argsift_lab/corpora/subjects.toml
          - src/argsift/tables.py
        outs:
          - data/splits/${key}.parquet
      cmd: >-
        python -m stages.split classifiers.${key}.split
        data/prepared/${item.corpus}.parquet data/splits/${key}.parquet
      params:
        - classifiers.${key}.split

  split_similarity:
    foreach: ${similarities}
    do:
      <<: *split
      cmd: >-
        python -m stages.split similarities.${key}.split
        data/prepared/${item.corpus}.parquet data/splits/${key}.parquet
      params:
        - similarities.${key}.split

  split_embedding:
    foreach: ${embeddings}
    do:
      <<: *split
      cmd: >-
        python -m stages.split embeddings.${key}.split
        data/prepared/${item.corpus}.parquet data/splits/${key}.parquet
      params:
        - embeddings.${key}.split

  embed:
    foreach: ${embeddings}
    do:
      meta: {heavy: true}
      cmd: >-
        python -m stages.embed embeddings.${key}.embed
        data/splits/${key}.parquet results/predictions/${key}.parquet
      deps:
        - data/splits/${key}.parquet
        - stages/embed.py
        - stages/folds.py
        - stages/script.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift/models/networks
        - src/argsift_lab/systems/similarity
        - src/argsift_lab/training
        - src/argsift/tables.py
      params:
        - embeddings.${key}.embed
      outs:
        - results/predictions/${key}.parquet

  train_classifier:
    matrix:
      name: ${classifiers}
      seed: ${seeds}
    meta: {heavy: true}
    cmd: >-
      python -m stages.train_classifier classifiers.${item.name}.train ${item.seed}
      data/splits/${item.name}.parquet results/predictions/${item.name}.${item.seed}.parquet
    deps:
      - data/splits/${item.name}.parquet
      - stages/train_classifier.py
      - stages/folds.py
      - stages/script.py
      - src/argsift/errors.py
      - src/argsift/files.py
      - src/argsift/settings.py
      - src/argsift_lab/systems/classifiers
      - src/argsift/models/networks
      - src/argsift_lab/training
      - src/argsift/stances.py
      - src/argsift/tables.py
    params:
      - classifiers.${item.name}.train
    outs:
      - results/predictions/${item.name}.${item.seed}.parquet

  train_similarity:
    matrix:
      name: ${similarities}
      seed: ${seeds}
    meta: {heavy: true}
    cmd: >-
      python -m stages.train_similarity similarities.${item.name}.train ${item.seed}
      data/splits/${item.name}.parquet results/predictions/${item.name}.${item.seed}.parquet
    deps:
      - data/splits/${item.name}.parquet
      - stages/train_similarity.py
      - stages/folds.py
      - stages/script.py
      - src/argsift/errors.py
      - src/argsift/files.py
      - src/argsift/settings.py
      - src/argsift/models/networks
      - src/argsift_lab/systems/similarity
      - src/argsift_lab/training
      - src/argsift/tables.py
    params:
      - similarities.${item.name}.train
    outs:
      - results/predictions/${item.name}.${item.seed}.parquet

  place_embedder:
    foreach: ${embedders}
    do:
      meta: {local: true}
      cmd: python -m stages.place_embedder ${key} data/embedders/${key}
      deps:
        - stages/place_embedder.py
        - stages/script.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/systems/embedders/options.py
      params:
        - embedders.${key}
      outs:
        # Persistent, so that files placed here by hand stay.
        - data/embedders/${key}: {persist: true}

  embed_tokens:
    foreach: ${lstms}
    do:
      meta: {heavy: true}
      cmd: >-
        python -m stages.embed_tokens ${key} data/prepared/${item.corpus}.parquet
        data/embedders/${item.embedder} data/splits/${key}.parquet data/tokens/${key}.safetensors
      deps:
        - data/prepared/${item.corpus}.parquet
        - data/embedders/${item.embedder}
        - stages/embed_tokens.py
        - stages/script.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/corpora/aspect_folds.toml
        - src/argsift_lab/corpora/splits.py
        - src/argsift_lab/corpora/subjects.py
        - src/argsift_lab/corpora/subjects.toml
        - src/argsift_lab/systems/embedders
        - src/argsift/models/networks
        - src/argsift/tables.py
      params:
        - embedders.${item.embedder}
        - lstms.${key}.split
      outs:
        - data/splits/${key}.parquet
        - data/tokens/${key}.safetensors

  train_lstm:
    matrix:
      name: ${lstms}
      seed: ${seeds}
    meta: {heavy: true}
    cmd: >-
      python -m stages.train_lstm lstms.${item.name}.train ${item.seed}
      data/splits/${item.name}.parquet data/tokens/${item.name}.safetensors
      results/predictions/${item.name}.${item.seed}.parquet
    deps:
      - data/splits/${item.name}.parquet
      - data/tokens/${item.name}.safetensors
      - stages/train_lstm.py
      - stages/folds.py
      - stages/script.py
      - src/argsift/errors.py
      - src/argsift/files.py
      - src/argsift/settings.py
      - src/argsift_lab/systems/classifiers
      - src/argsift_lab/systems/embedders/bidirectional.py
      - src/argsift_lab/systems/embedders/store.py
      - src/argsift/models/networks
      - src/argsift_lab/training
      - src/argsift/stances.py
      - src/argsift/tables.py
    params:
      - lstms.${item.name}.train
    outs:
      - results/predictions/${item.name}.${item.seed}.parquet

  compare_vectors:
    foreach: ${vector_similarities}
    do:
      meta: {heavy: true}
      cmd: >-
        python -m stages.compare_vectors ${key} data/prepared/${item.corpus}.parquet
        data/embedders/${item.embedder} results/predictions/${key}.parquet
      deps:
        - data/prepared/${item.corpus}.parquet
        - data/embedders/${item.embedder}
        - stages/compare_vectors.py
        - stages/script.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/corpora/aspect_folds.toml
        - src/argsift_lab/corpora/splits.py
        - src/argsift_lab/corpora/subjects.py
        - src/argsift_lab/corpora/subjects.toml
        - src/argsift_lab/systems/embedders
        - src/argsift/models/networks
        - src/argsift_lab/corpora/pairs.py
        - src/argsift_lab/systems/embedders/svr.py
        - src/argsift/tables.py
      params:
        - embedders.${item.embedder}
        - vector_similarities.${key}
      outs:
        - results/predictions/${key}.parquet

  mix:
    foreach: ${exports}
    do:
      cmd: python -m stages.mix exports.${key}.mix data/prepared data/mixes/${key}
      deps:
        - data/prepared
        - stages/mix.py
        - stages/script.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/corpora/subjects.py
        - src/argsift_lab/export/options.py
        - src/argsift_lab/export/mixture.py
        - src/argsift/models/wording.py
        - src/argsift/stances.py
        - src/argsift/tables.py
      params:
        - exports.${key}.mix
      outs:
        - data/mixes/${key}/classification.parquet
        - data/mixes/${key}/similarity.parquet
        - data/mixes/${key}/tuning.parquet

  train_adapter:
    matrix:
      name: ${exports}
      part: [classification, similarity]
    meta: {heavy: true}
    cmd: >-
      python -m stages.train_adapter ${item.name} ${item.part}
      data/mixes/${item.name}/${item.part}.parquet results/adapters/${item.name}/${item.part}
    deps:
      - data/mixes/${item.name}/${item.part}.parquet
      - stages/train_adapter.py
      - stages/script.py
      - src/argsift/errors.py
      - src/argsift/files.py
      - src/argsift/settings.py
      - src/argsift/${item.part}
      - src/argsift/models/networks
      - src/argsift_lab/training
      - src/argsift/stances.py
      - src/argsift/tables.py
    params:
      - exports.${item.name}.${item.part}
      - exports.${item.name}.seed
    outs:
      - results/adapters/${item.name}/${item.part}

  export:
    foreach: ${exports}
    do:
      meta: {heavy: true}
      cmd: >-
        python -m stages.export ${key} results/adapters/${key} data/mixes/${key}
        results/exports/${key}
      deps:
        - results/adapters/${key}/classification
        - results/adapters/${key}/similarity
        - data/mixes/${key}/classification.parquet
        - data/mixes/${key}/similarity.parquet
        - data/mixes/${key}/tuning.parquet
        - stages/export.py
        - stages/script.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/systems/classifiers
        - src/argsift/clustering
        - src/argsift_lab/corpora/catalogue.py
        - src/argsift_lab/corpora/catalogue.toml
        - src/argsift_lab/corpora/fetch.py
        - src/argsift/models/networks
        - src/argsift_lab/evaluation
        - src/argsift/models/runtime
        - src/argsift_lab/export/calibration.py
        - src/argsift/mapping/decision.py
        - src/argsift/models/manifest.py
        - src/argsift/models/model.py
        - src/argsift/models/wording.py
        - src/argsift_lab/systems/similarity
        - src/argsift_lab/training
        - src/argsift/stances.py
        - src/argsift/tables.py
      params:
        - exports.${key}
      outs:
        - results/exports/${key}

  measure:
    foreach: ${measures}
    do:
      meta: {heavy: true}
      cmd: >-
        python -m stages.measure ${key} data/prepared/${item.corpus}.parquet
        results/predictions/${key}.parquet
      deps:
        - ${item.model}
        - data/prepared/${item.corpus}.parquet
        - stages/measure.py
        - src/argsift_lab/corpora/subjects.py
        - stages/script.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/systems/classifiers
        - src/argsift/clustering
        - src/argsift/models/networks
        - src/argsift_lab/evaluation
        - src/argsift/folders.py
        - src/argsift/models/runtime
        - src/argsift/mapping
        - src/argsift_lab/systems/similarity
        - src/argsift_lab/training
        - src/argsift/stances.py
        - src/argsift/tables.py
      params:
        - measures.${key}
      outs:
        - results/predictions/${key}.parquet

  tune:
    cmd: python -m stages.tune results/plan.json results/thresholds.parquet
    deps:
      - results/plan.json
      - results/predictions
      - stages/tune.py
      - stages/runs.py
      - stages/script.py
      - src/argsift/errors.py
      - src/argsift/files.py
      - src/argsift/settings.py
      - src/argsift/clustering
      - src/argsift_lab/evaluation
      - src/argsift/stances.py
      - src/argsift/tables.py
    params:
      - tune
    outs:
      - results/thresholds.parquet

  cluster:
    cmd: >-
      python -m stages.cluster results/plan.json results/thresholds.parquet
      results/clusters.parquet
    deps:
      - results/plan.json
      - results/predictions
      - results/thresholds.parquet
      - stages/cluster.py
      - stages/runs.py
      - stages/script.py
      - src/argsift/errors.py
      - src/argsift/files.py
      - src/argsift/settings.py
      - src/argsift/clustering
      - src/argsift_lab/evaluation
      - src/argsift/stances.py
      - src/argsift/tables.py
    outs:
      - results/clusters.parquet

  evaluate:
    cmd: python -m stages.evaluate results/plan.json results/thresholds.parquet results
    deps:
      - data/prepared
      - results/plan.json
      - results/predictions
      - results/study
      - results/thresholds.parquet
      - stages/evaluate.py
      - stages/runs.py
      - stages/script.py
      - src/argsift/errors.py
      - src/argsift/files.py
      - src/argsift/settings.py
      - src/argsift/clustering
      - src/argsift_lab/evaluation
      - src/argsift/stances.py
    outs:
      - results/scores.csv
      - results/topic_scores.csv
    metrics:
      - results/metrics.json
    plots:
      - results/plots/thresholds.csv:
          template: workflow/threshold_plot.json
          x: threshold
          y: f_mean
          title: Dev F-mean by threshold
      - results/plots/confusion.csv:
          template: workflow/confusion_plot.json
          x: predicted
          y: label
          title: Test sentences by label and prediction

  report:
    cmd: python -m stages.report results results/report.html
    deps:
      - data/prepared
      - results/plan.json
      - results/scores.csv
      - results/study/names.json
      - results/topic_scores.csv
      - results/thresholds.parquet
      - results/clusters.parquet
      - results/plots/confusion.csv
      - stages/report.py
      - stages/runs.py
      - stages/script.py
      - src/argsift/errors.py
      - src/argsift/files.py
      - src/argsift/settings.py
      - src/argsift_lab/corpora/catalogue.py
      - src/argsift_lab/corpora/catalogue.toml
      - src/argsift_lab/corpora/fetch.py
      - src/argsift_lab/reports
    params:
      - report
    outs:
      - results/report.html

  shard:
    foreach: ${maps}
    do:
      cmd: python -m stages.shard ${key} results/shards/${key}/sentences
      deps:
        - ${item.input}
        - ${item.model}
        - stages/shard.py
        - stages/map_input.py
        - stages/script.py
        - src/argsift/_version.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/systems/classifiers
        - src/argsift/clustering
        - src/argsift/documents
        - src/argsift/models/networks
        - src/argsift/folders.py
        - src/argsift/models/runtime
        - src/argsift/mapping
        - src/argsift_lab/reports
        - src/argsift_lab/systems/similarity
        - src/argsift_lab/training
        - src/argsift/stances.py
        - src/argsift/tables.py
      params:
        - maps.${key}
      outs:
        - results/shards/${key}/sentences

  score_shard:
    matrix:
      name: ${maps}
      shard: [0, 1, 2, 3, 4, 5, 6, 7]  # As many as SHARDS in stages/shard.py.
    meta: {heavy: true}
    cmd: >-
      python -m stages.score_shard results/shards/${item.name}/sentences/${item.shard}.json
      results/shards/${item.name}/scored/${item.shard}.parquet
    deps:
      - results/shards/${item.name}/sentences/${item.shard}.json
      - stages/score_shard.py
      - stages/script.py
      - src/argsift/errors.py
      - src/argsift/files.py
      - src/argsift/settings.py
      - src/argsift_lab/systems/classifiers
      - src/argsift/models/networks
      - src/argsift/models/runtime
      - src/argsift/mapping
      - src/argsift_lab/systems/similarity
      - src/argsift_lab/training
      - src/argsift/stances.py
      - src/argsift/tables.py
    outs:
      - results/shards/${item.name}/scored/${item.shard}.parquet

  map:
    foreach: ${maps}
    do:
      cmd: python -m stages.map ${key} results/shards/${key}/scored results/maps/${key}
      deps:
        - ${item.input}
        - ${item.model}
        - results/shards/${key}/scored
        - stages/map.py
        - stages/map_input.py
        - src/argsift/_version.py
        - src/argsift/tables.py
        - stages/script.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/systems/classifiers
        - src/argsift/clustering
        - src/argsift/documents
        - src/argsift/models/networks
        - src/argsift/folders.py
        - src/argsift/models/runtime
        - src/argsift/mapping
        - src/argsift_lab/reports
        - src/argsift_lab/systems/similarity
        - src/argsift_lab/training
        - src/argsift/stances.py
      params:
        - maps.${key}
      outs:
        - results/maps/${key}

  study_draw:
    foreach: ${studies}
    do:
      cmd: >-
        python -m stages.study_draw ${key} data/prepared data/study/${key}/draws.parquet
        data/study/${key}/draws.json
      deps:
        - data/prepared
        - stages/study_draw.py
        - stages/study_schema.py
        - stages/script.py
        - src/argsift/stances.py
        - src/argsift/tables.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/training/recipe.py
        - src/argsift_lab/study/cleaning.py
        - src/argsift_lab/study/draws.py
        - src/argsift_lab/study/options.py
      params:
        - studies.${key}.corpora
        - studies.${key}.draw
        - own_corpora
      outs:
        - data/study/${key}/draws.parquet
        - data/study/${key}/draws.json

  study_features:
    foreach: ${studies}
    do:
      cmd: >-
        python -m stages.study_features ${key} data/study/${key}/draws.parquet
        data/study/${key}/features.parquet data/study/${key}/features.json
      deps:
        - data/study/${key}/draws.parquet
        - stages/study_features.py
        - stages/study_schema.py
        - stages/script.py
        - src/argsift/tables.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/training/recipe.py
        - src/argsift_lab/study/cleaning.py
        - src/argsift_lab/study/manipulations.py
        - src/argsift_lab/study/stop_words.txt
        - src/argsift_lab/study/options.py
        - src/argsift_lab/study/features.py
      params:
        - studies.${key}
      outs:
        - data/study/${key}/features.parquet
        - data/study/${key}/features.json

  study_baseline:
    foreach: ${study_baselines}
    do:
      cmd: >-
        python -m stages.study_baseline ${key} data/study/${item.study}/draws.parquet
        data/study/${item.study}/features.parquet
        results/study/${item.study}/predictions/${key}.parquet
      deps:
        - data/study/${item.study}/draws.parquet
        - data/study/${item.study}/features.parquet
        - stages/study_baseline.py
        - stages/script.py
        - src/argsift/tables.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/training/recipe.py
        - src/argsift_lab/study/cleaning.py
        - src/argsift_lab/study/manipulations.py
        - src/argsift_lab/study/stop_words.txt
        - src/argsift_lab/study/options.py
        - src/argsift_lab/study/transfer.py
        - src/argsift_lab/study/baselines.py
      params:
        - study_baselines.${key}
      outs:
        - results/study/${item.study}/predictions/${key}.parquet

  study_train:
    foreach: ${study_runs}
    do:
      meta: {heavy: true}
      cmd: >-
        python -m stages.study_train study_runs.${key} data/study/${item.study}/draws.parquet
        results/study/${item.study}/predictions/${key}.parquet
      deps:
        - data/study/${item.study}/draws.parquet
        - stages/study_train.py
        - stages/folds.py
        - stages/script.py
        - src/argsift/models/networks
        - src/argsift_lab/training
        - src/argsift/tables.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/study/cleaning.py
        - src/argsift_lab/study/manipulations.py
        - src/argsift_lab/study/stop_words.txt
        - src/argsift_lab/study/options.py
        - src/argsift_lab/study/transfer.py
        - src/argsift_lab/study/fine_tuning.py
      params:
        - study_runs.${key}.grid
        - study_runs.${key}.train
      outs:
        - results/study/${item.study}/predictions/${key}.parquet

  study_draw_pretraining:
    foreach: ${contrastive_runs}
    do:
      cmd: >-
        python -m stages.study_draw_pretraining ${key} data/prepared
        data/study/${item.study}/draws.parquet data/study/${item.study}/pretraining/${key}.parquet
      deps:
        - data/prepared
        - data/study/${item.study}/draws.parquet
        - stages/study_draw_pretraining.py
        - stages/script.py
        - src/argsift/stances.py
        - src/argsift/tables.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/training/recipe.py
        - src/argsift_lab/study/cleaning.py
        - src/argsift_lab/study/draws.py
        - src/argsift_lab/study/options.py
      params:
        - contrastive_runs.${key}.pretrain
      outs:
        - data/study/${item.study}/pretraining/${key}.parquet

  study_pretrain:
    foreach: ${contrastive_runs}
    do:
      meta: {heavy: true}
      cmd: >-
        python -m stages.study_pretrain ${key} data/study/${item.study}/pretraining/${key}.parquet
        results/study/${item.study}/encoders/${key}
      deps:
        - data/study/${item.study}/pretraining/${key}.parquet
        - stages/study_pretrain.py
        - stages/script.py
        - src/argsift/models/networks
        - src/argsift_lab/training
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/study/contrastive.py
        - src/argsift_lab/study/options.py
      params:
        - contrastive_runs.${key}.pretrain
      outs:
        - results/study/${item.study}/encoders/${key}

  study_train_pretrained:
    foreach: ${contrastive_runs}
    do:
      meta: {heavy: true}
      cmd: >-
        python -m stages.study_train contrastive_runs.${key} data/study/${item.study}/draws.parquet
        results/study/${item.study}/predictions/${key}.parquet
        --encoder results/study/${item.study}/encoders/${key}
      deps:
        - data/study/${item.study}/draws.parquet
        - results/study/${item.study}/encoders/${key}
        - stages/study_train.py
        - stages/folds.py
        - stages/script.py
        - src/argsift/models/networks
        - src/argsift_lab/training
        - src/argsift/tables.py
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/study/cleaning.py
        - src/argsift_lab/study/manipulations.py
        - src/argsift_lab/study/stop_words.txt
        - src/argsift_lab/study/options.py
        - src/argsift_lab/study/transfer.py
        - src/argsift_lab/study/fine_tuning.py
      params:
        - contrastive_runs.${key}.grid
        - contrastive_runs.${key}.train
        - contrastive_runs.${key}.pretrain.corpora
      outs:
        - results/study/${item.study}/predictions/${key}.parquet

  study_score:
    foreach: ${studies}
    do:
      cmd: python -m stages.study_score ${key} data/study/${key} results/study/${key}
      deps:
        - data/study/${key}/draws.parquet
        - data/study/${key}/draws.json
        - data/study/${key}/features.parquet
        - data/study/${key}/features.json
        - results/study/${key}/predictions
        - stages/study_score.py
        - stages/study_schema.py
        - stages/script.py
        - src/argsift_lab/evaluation/bootstrap.py
        - src/argsift_lab/study
        - src/argsift_lab/reports
        - src/argsift/errors.py
        - src/argsift/files.py
        - src/argsift/settings.py
        - src/argsift_lab/training/recipe.py
      params:
        # Whole, since DVC cannot name a key that may be absent.
        - params.yaml:
      outs:
        - results/study/${key}/scores.csv
        - results/study/${key}/cells.csv
        - results/study/${key}/agreement.csv
        - results/study/${key}/report.html
