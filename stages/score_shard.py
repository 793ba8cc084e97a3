"""Run the judge step on one shard, and keep what the models said for the `map` stage."""

import json
from pathlib import Path
from typing import Any

from argsift.storage.files import replacing, write_text
from stages.script import run


def score(shard: dict[str, Any], out: Path) -> None:
    import pandas as pd
    import pyarrow.parquet as pq

    from argsift.judging.judge import judge
    from argsift.models.judgements_cache import Judgements
    from argsift.models.model import open_model
    from argsift.surveys.questions import Question

    model = Judgements(open_model(Path(shard["model"])), progress=True)
    reader = model.for_speed() if shard["fast"] else model
    for topic in shard["topics"]:
        question = Question(**topic["question"])
        comments = pd.DataFrame(topic["comments"]).assign(campaign=None)
        sentences = pd.DataFrame(topic["sentences"]).assign(form_text=False)
        judge(question, comments, sentences, reader)
        # Not only the arguments: judging the whole topic asks for every sentence's vector.
        model.encoder_for(question.multilingual).embed(question.text, list(sentences["text"]))
    with replacing(out) as draft:
        pq.write_table(model.table(), draft)


def main(sentences: Path, out: Path) -> None:
    if shard := json.loads(sentences.read_bytes()):
        score(shard, out)
    else:
        # A small collection leaves most shards empty. They load no library.
        write_text(out, "")


if __name__ == "__main__":
    run(main)
