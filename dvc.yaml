# The only statement of the graph. docs/pipeline.md explains the stages; Snakemake reads them too.
# No stage lists its code. `check` follows each script's imports, and writes a fingerprint of what it
# finds to results/inputs/stages.SCRIPT.json, on which the stage depends: see stages/fingerprints.py.
# In `meta`, `heavy` runs a model, `local` stays off a cluster's nodes, and `folds` can be spread over them.
# DVC never deletes an output marked `persist`, so what you put there by hand stays.
# An output marked `*text` may hold the text of a restricted corpus: see data/sharing.yaml.
vars:
  - data/sharing.yaml
  # The optional sections of params.yaml.
  - {extended: {}, embedders: {}, lstms: {}, vector_similarities: {}, systems: {}}
  - {agreements: {}, studies: {}, study_baselines: {}, study_runs: {}, contrastive_runs: {}}
stages:
  check:
    meta: {local: true}
    cmd: python -m stages.check results/plan.json results/study/names.json
    deps: [params.yaml, stages, src, data/linked, data/sharing.yaml]
    outs:
      - results/plan.json: {persist: true}
      - results/study/names.json: {persist: true}
      - results/inputs: {persist: true}

  # ---- Corpora, as tables of sentences, pairs or votes ----
  fetch:
    foreach: ${corpora}
    do:
      meta: {local: true}
      cmd: python -m stages.fetch ${item} data/raw/${item}
      deps: [results/inputs/stages.fetch.json]
      outs: ["data/raw/${item}": {<<: &text {remote: "${text_remote}"}, persist: true}]

  fetch_own:
    foreach: ${downloads}
    do:
      meta: {local: true}
      cmd: python -m stages.fetch ${key} data/downloads/${key} --own
      deps: ["results/inputs/downloads.${key}.json", results/inputs/stages.fetch.json]
      params: [downloads]
      outs: ["data/downloads/${key}": {persist: true}]

  prepare:
    foreach: ${corpora}
    do:
      cmd: python -m stages.prepare ${item} data/prepared/${item}.parquet --source data/raw/${item}
      deps: ["data/raw/${item}", data/labels, results/inputs/stages.prepare.json]
      outs: ["data/prepared/${item}.parquet": *text]

  prepare_own:
    foreach: ${own_corpora}
    do:
      cmd: python -m stages.prepare ${key} data/prepared/${key}.parquet
      deps: ["${item.path}", results/inputs/stages.prepare.json]
      params: ["own_corpora.${key}"]
      outs: ["data/prepared/${key}.parquet": *text]

  consolidate:
    foreach: ${consolidate}
    do:
      cmd: >-
        python -m stages.consolidate ${key} data/prepared data/prepared/${key}.parquet
        results/votes/${key}.workers.parquet results/votes/${key}.json
      deps: ["data/prepared/${item.votes}.parquet", "data/prepared/${item.items}.parquet",
             results/inputs/stages.consolidate.json]
      params: ["consolidate.${key}"]
      outs: ["data/prepared/${key}.parquet": *text, "results/votes/${key}.workers.parquet"]
      metrics: ["results/votes/${key}.json"]

  extend:
    foreach: ${extended}
    do:
      cmd: python -m stages.extend ${key} data/prepared data/prepared/${key}.parquet
      deps: ["data/prepared/${item.corpus}.parquet", "data/prepared/${item.extra}.parquet",
             results/inputs/stages.extend.json]
      params: ["extended.${key}"]
      outs: ["data/prepared/${key}.parquet": *text]

  agreement:
    foreach: ${agreements}
    do:
      cmd: python -m stages.agreement ${key} data/prepared results/predictions/${key}.parquet
      deps: [data/prepared, results/inputs/stages.agreement.json]
      params: ["agreements.${key}"]
      outs: ["results/predictions/${key}.parquet"]

  # ---- Systems: each is trained on every fold, and predicts its dev and test rows ----
  split_system:
    foreach: ${systems}
    do:
      cmd: >-
        python -m stages.split systems.${key}.split
        data/prepared/${item.corpus}.parquet data/splits/${key}.parquet
      deps: ["data/prepared/${item.corpus}.parquet", results/inputs/stages.split.json]
      params: ["systems.${key}.split"]
      outs: ["data/splits/${key}.parquet": *text]

  train_system:
    matrix: {name: "${systems}", seed: "${seeds}"}
    meta: {heavy: true, folds: true}
    cmd: >-
      python -m stages.train ${item.name} ${item.seed}
      data/splits/${item.name}.parquet results/predictions/${item.name}.${item.seed}.parquet
    deps: ["data/splits/${item.name}.parquet", "results/inputs/systems.${item.name}.json",
           results/inputs/stages.train.json]
    params: ["systems.${item.name}.train", "systems.${item.name}.kind"]
    outs: ["results/predictions/${item.name}.${item.seed}.parquet"]

  place_embedder:
    foreach: ${embedders}
    do:
      meta: {local: true}
      cmd: python -m stages.place_embedder ${key} data/embedders/${key}
      deps: [results/inputs/stages.place_embedder.json]
      params: ["embedders.${key}"]
      outs: ["data/embedders/${key}": {persist: true}]

  embed_tokens:
    foreach: ${lstms}
    do:
      meta: {heavy: true}
      cmd: >-
        python -m stages.embed_tokens ${key} data/prepared/${item.corpus}.parquet
        data/embedders/${item.embedder} data/splits/${key}.parquet data/tokens/${key}.safetensors
      deps: ["data/prepared/${item.corpus}.parquet", "data/embedders/${item.embedder}",
             "results/inputs/embedders.${item.embedder}.json", results/inputs/stages.embed_tokens.json]
      params: ["embedders.${item.embedder}", "lstms.${key}.split"]
      outs: ["data/splits/${key}.parquet": *text, "data/tokens/${key}.safetensors": *text]

  train_lstm:
    matrix: {name: "${lstms}", seed: "${seeds}"}
    meta: {heavy: true, folds: true}
    cmd: >-
      python -m stages.train_lstm lstms.${item.name}.train ${item.seed}
      data/splits/${item.name}.parquet data/tokens/${item.name}.safetensors
      results/predictions/${item.name}.${item.seed}.parquet
    deps: ["data/splits/${item.name}.parquet", "data/tokens/${item.name}.safetensors",
           results/inputs/stages.train_lstm.json]
    params: ["lstms.${item.name}.train"]
    outs: ["results/predictions/${item.name}.${item.seed}.parquet"]

  compare_vectors:
    foreach: ${vector_similarities}
    do:
      meta: {heavy: true}
      cmd: >-
        python -m stages.compare_vectors ${key} data/prepared/${item.corpus}.parquet
        data/embedders/${item.embedder} results/predictions/${key}.parquet
      deps: ["data/prepared/${item.corpus}.parquet", "data/embedders/${item.embedder}",
             "results/inputs/embedders.${item.embedder}.json", results/inputs/stages.compare_vectors.json]
      params: ["embedders.${item.embedder}", "vector_similarities.${key}"]
      outs: ["results/predictions/${key}.parquet"]

  # ---- Model folders for `argsift map`, and their scores ----
  mix:
    foreach: ${exports}
    do:
      cmd: python -m stages.mix exports.${key}.mix data/prepared data/mixes/${key}
      deps: [data/prepared, data/labels, "results/inputs/exports.${key}.mix.json",
             results/inputs/stages.mix.json]
      params: ["exports.${key}.mix"]
      outs: ["data/mixes/${key}": *text]

  train_adapter:
    matrix: {name: "${exports}", part: [classification, second_reader, multilingual, similarity]}
    meta: {heavy: true}
    cmd: >-
      python -m stages.train_adapter ${item.name} ${item.part}
      data/mixes/${item.name}/${item.part}.parquet results/adapters/${item.name}/${item.part}
    deps: ["data/mixes/${item.name}/${item.part}.parquet",
           "results/inputs/exports.${item.name}.${item.part}.json",
           results/inputs/stages.train_adapter.json]
    params: ["exports.${item.name}.seed"]
    outs: ["results/adapters/${item.name}/${item.part}"]

  export:
    foreach: ${exports}
    do:
      meta: {heavy: true}
      cmd: python -m stages.export ${key} results/adapters/${key} data/mixes/${key} results/exports/${key}
      deps: ["results/adapters/${key}", "data/mixes/${key}", results/inputs/stages.export.json]
      params: ["exports.${key}"]
      outs: ["results/exports/${key}"]

  measure:
    foreach: ${measures}
    do:
      meta: {heavy: true}
      cmd: >-
        python -m stages.measure ${key}
        data/prepared/${item.corpus}.parquet results/predictions/${key}.parquet
      deps: ["${item.model}", "data/prepared/${item.corpus}.parquet", results/inputs/stages.measure.json]
      params: ["measures.${key}"]
      outs: ["results/predictions/${key}.parquet"]

  # ---- Scores and the report, for all the runs that `check` listed in plan.json ----
  tune:
    cmd: python -m stages.tune results/plan.json results/thresholds.parquet
    deps: [results/plan.json, results/predictions, results/inputs/stages.tune.json]
    params: [tune]
    outs: [results/thresholds.parquet]

  cluster:
    cmd: python -m stages.cluster results/plan.json results/thresholds.parquet results/clusters.parquet
    deps: [results/plan.json, results/predictions, results/thresholds.parquet,
           results/inputs/stages.cluster.json]
    outs: [results/clusters.parquet]

  evaluate:
    cmd: python -m stages.evaluate results/plan.json results/thresholds.parquet results
    deps: [data/prepared, results/plan.json, results/predictions, results/study, results/thresholds.parquet,
           results/inputs/stages.evaluate.json]
    outs: [results/scores.csv, results/differences.csv, results/topic_scores.csv]
    metrics: [results/metrics.json]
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
    deps: [data/prepared, results/plan.json, results/scores.csv, results/differences.csv,
           results/topic_scores.csv,
           results/thresholds.parquet, results/clusters.parquet, results/plots/confusion.csv,
           results/study/names.json, results/inputs/stages.report.json]
    params: [report]
    outs: [results/report.html]

  # ---- Maps: the models judge a collection in shards, and `map` puts them together ----
  shard:
    foreach: ${maps}
    do:
      cmd: python -m stages.shard ${key} results/shards/${key}/sentences
      deps: ["${item.input}", "${item.model}", "results/inputs/maps.${key}.json",
             results/inputs/stages.shard.json]
      params: ["maps.${key}"]
      outs: ["results/shards/${key}/sentences": *text]

  score_shard:
    matrix: {name: "${maps}", shard: [0, 1, 2, 3, 4, 5, 6, 7]}  # As many as SHARDS in stages/shard.py.
    meta: {heavy: true}
    cmd: >-
      python -m stages.score_shard results/shards/${item.name}/sentences/${item.shard}.json
      results/shards/${item.name}/scored/${item.shard}.parquet
    deps: ["results/shards/${item.name}/sentences/${item.shard}.json",
           results/inputs/stages.score_shard.json]
    outs: ["results/shards/${item.name}/scored/${item.shard}.parquet": *text]

  map:
    foreach: ${maps}
    do:
      meta: {heavy: true}  # On the shards' kind of node, or their outputs would not count as its own.
      cmd: python -m stages.map ${key} results/shards/${key}/scored results/maps/${key}
      deps: ["${item.input}", "${item.model}", "results/inputs/maps.${key}.json",
             "results/shards/${key}/scored", results/inputs/stages.map.json]
      params: ["maps.${key}"]
      outs: ["results/maps/${key}": {<<: *text, persist: true}]

  # ---- The generalization study: see docs/study.md ----
  study_draw:
    foreach: ${studies}
    do:
      cmd: >-
        python -m stages.study_draw ${key}
        data/prepared data/study/${key}/draws.parquet data/study/${key}/draws.json
      deps: [data/prepared, results/inputs/stages.study_draw.json]
      params: ["studies.${key}.corpora", "studies.${key}.draw", own_corpora]
      outs: ["data/study/${key}/draws.parquet": *text, "data/study/${key}/draws.json"]

  study_features:
    foreach: ${studies}
    do:
      cmd: >-
        python -m stages.study_features ${key} data/study/${key}/draws.parquet
        data/study/${key}/features.parquet data/study/${key}/features.json
      deps: ["data/study/${key}/draws.parquet", results/inputs/stages.study_features.json]
      params: ["studies.${key}"]
      outs: ["data/study/${key}/features.parquet": *text, "data/study/${key}/features.json"]

  study_baseline:
    foreach: ${study_baselines}
    do:
      cmd: >-
        python -m stages.study_baseline ${key} data/study/${item.study}/draws.parquet
        data/study/${item.study}/features.parquet results/study/${item.study}/predictions/${key}.parquet
      deps: ["data/study/${item.study}/draws.parquet", "data/study/${item.study}/features.parquet",
             results/inputs/stages.study_baseline.json]
      params: ["study_baselines.${key}"]
      outs: ["results/study/${item.study}/predictions/${key}.parquet"]

  study_train:
    foreach: ${study_runs}
    do:
      meta: {heavy: true, folds: true}
      cmd: >-
        python -m stages.study_train study_runs.${key} data/study/${item.study}/draws.parquet
        results/study/${item.study}/predictions/${key}.parquet
      deps: ["data/study/${item.study}/draws.parquet", "results/inputs/study_runs.${key}.json",
             results/inputs/stages.study_train.json]
      params: ["study_runs.${key}.grid", "study_runs.${key}.train"]
      outs: ["results/study/${item.study}/predictions/${key}.parquet"]

  study_draw_pretraining:
    foreach: ${contrastive_runs}
    do:
      cmd: >-
        python -m stages.study_draw_pretraining ${key} data/prepared
        data/study/${item.study}/draws.parquet data/study/${item.study}/pretraining/${key}.parquet
      deps: [data/prepared, "data/study/${item.study}/draws.parquet",
             results/inputs/stages.study_draw_pretraining.json]
      params: ["contrastive_runs.${key}.pretrain"]
      outs: ["data/study/${item.study}/pretraining/${key}.parquet": *text]

  study_pretrain:
    foreach: ${contrastive_runs}
    do:
      meta: {heavy: true}
      cmd: >-
        python -m stages.study_pretrain ${key} data/study/${item.study}/pretraining/${key}.parquet
        results/study/${item.study}/encoders/${key}
      deps: ["data/study/${item.study}/pretraining/${key}.parquet",
             "results/inputs/contrastive_runs.${key}.json", results/inputs/stages.study_pretrain.json]
      params: ["contrastive_runs.${key}.pretrain"]
      outs: ["results/study/${item.study}/encoders/${key}"]

  study_train_pretrained:
    foreach: ${contrastive_runs}
    do:
      meta: {heavy: true, folds: true}
      cmd: >-
        python -m stages.study_train contrastive_runs.${key} data/study/${item.study}/draws.parquet
        results/study/${item.study}/predictions/${key}.parquet
        --encoder results/study/${item.study}/encoders/${key}
      deps: ["data/study/${item.study}/draws.parquet", "results/study/${item.study}/encoders/${key}",
             results/inputs/stages.study_train.json]
      params:
        - contrastive_runs.${key}.grid
        - contrastive_runs.${key}.train
        - contrastive_runs.${key}.pretrain.corpora
      outs: ["results/study/${item.study}/predictions/${key}.parquet"]

  study_score:
    foreach: ${studies}
    do:
      cmd: python -m stages.study_score ${key} data/study/${key} results/study/${key}
      deps: ["data/study/${key}", "results/study/${key}/predictions", "results/inputs/studies.${key}.json",
             results/inputs/stages.study_score.json]
      params: [params.yaml: null]  # Whole, since DVC cannot name a key that may be absent.
      outs:
        - results/study/${key}/scores.csv
        - results/study/${key}/differences.csv
        - results/study/${key}/cells.csv
        - results/study/${key}/agreement.csv
        - results/study/${key}/report.html
