"""Private. Keeping the text of restricted corpora off a workspace's ordinary remote."""

from collections.abc import Collection
from pathlib import Path

from ruamel.yaml import YAML

from argsift.storage.files import replacing, write_text
from argsift_lab.corpora.catalogue import CATALOGUE

SHARING = "data/sharing.yaml"  # dvc.yaml reads it
PRIVATE = "private"
# Until the user gives it an address, this remote is the local cache, so a push sends nothing.
OWN_CACHE = f"""['remote "{PRIVATE}"']\n    url = cache\n"""


def protect_restricted_text(workspace: Path, corpora: Collection[str] = ()) -> str | None:
    """Point the text tables at the private remote, if a restricted corpus is named or was fetched.

    This is never undone, since the cache keeps the text. Returns a notice the first time.
    """
    restricted = [
        name
        for name, corpus in CATALOGUE.items()
        if corpus.is_restricted and (name in corpora or (workspace / "data/raw" / name).exists())
    ]
    if not restricted:
        return None
    config = workspace / ".dvc/config"
    if f'remote "{PRIVATE}"' not in (settings := config.read_text(encoding="utf-8")):
        write_text(config, f"{settings.rstrip()}\n{OWN_CACHE}")
    yaml = YAML()
    sharing = yaml.load(workspace / SHARING)
    if sharing["text_remote"]:
        return None
    sharing["text_remote"] = PRIVATE
    with replacing(workspace / SHARING) as draft:
        yaml.dump(sharing, draft)
    return (
        f"The text of {', '.join(restricted)} may not be passed on, so `dvc push` will leave out "
        "the tables that hold text. If you have a private remote for them, run "
        f"`dvc remote modify {PRIVATE} url ADDRESS`."
    )
