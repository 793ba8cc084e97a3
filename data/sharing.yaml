# The DVC remote that gets the tables which hold a corpus's text. Empty means the default remote.
# `check` sets it to `private` once the workspace has a restricted corpus. Commit this file.
text_remote: ""
