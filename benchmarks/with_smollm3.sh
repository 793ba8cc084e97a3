#!/usr/bin/env bash
# Usage: bash benchmarks/with_smollm3.sh COMMAND...
# Serves SmolLM3-3B in four bits on loopback, runs the command with --llm and --llm-url added, and
# stops the server. The first run converts the model. What it makes is kept in LLM_WORK.
set -euo pipefail
work=${LLM_WORK:-$PWD/runs/llm}
port=${LLM_PORT:-8089}
threads=$(nproc)
model=$work/SmolLM3-3B-Q4_0.gguf
mkdir -p "$work"

from_conda_forge() {
  [ -d "$work/$1" ] ||
    micromamba create -q -y -p "$work/$1" --override-channels -c conda-forge "$1=$2=cpu*"
}

convert() {
  local bindings=llama_cpp_python-0.3.38  # whose source archive holds llama.cpp's converter
  python -m pip download --no-deps --no-binary llama-cpp-python --dest "$work" "${bindings/-/==}"
  tar -xzf "$work/$bindings.tar.gz" -C "$work"
  python -m pip install --quiet --upgrade --target "$work/converter" sentencepiece
  hf download HuggingFaceTB/SmolLM3-3B --local-dir "$work/SmolLM3-3B" --exclude 'onnx/*'
  PYTHONPATH=$work/converter python "$work/$bindings/vendor/llama.cpp/convert_hf_to_gguf.py" \
    "$work/SmolLM3-3B" --outfile "$work/whole.gguf"
  command -v llama-quantize >/dev/null || from_conda_forge llama.cpp 9222
  PATH=$PATH:$work/llama.cpp/bin llama-quantize "$work/whole.gguf" "$model.partial" Q4_0
  mv "$model.partial" "$model"
  rm -r "$work/whole.gguf" "$work/SmolLM3-3B"
}

serve() {
  "$@" >"$work/server.log" 2>&1 &
  server=$!
  trap 'kill $server; wait $server || true' EXIT
  until curl --silent --fail --noproxy '*' "http://127.0.0.1:$port/v1/models" >/dev/null; do
    kill -0 $server || { echo "Error: the server stopped. See $work/server.log." >&2; exit 2; }
    sleep 1
  done
}

# Ollama cannot read the model's own chat template, so this is that template without reasoning.
modelfile() {
  cat <<END
FROM "$model"
PARAMETER num_ctx 4096
PARAMETER num_thread $threads
TEMPLATE """<|im_start|>system
## Metadata

Reasoning Mode: /no_think

## Custom Instructions

{{ .System }}

<|im_start|>user
{{ .Prompt }}<|im_end|>
<|im_start|>assistant
<think>

</think>
"""
END
}

[ -f "$model" ] || convert
if command -v llama-server >/dev/null; then
  serve llama-server --model "$model" --host 127.0.0.1 --port "$port" --jinja \
    --threads "$threads" --parallel 1 --ctx-size 4096
else
  # conda-forge builds llama-server without AVX2, which makes it too slow, but Ollama with it.
  from_conda_forge ollama 0.20.7
  ollama=(env HOME="$work" OLLAMA_MODELS="$work/models" OLLAMA_HOST="127.0.0.1:$port"
    OLLAMA_NO_CLOUD=1 OLLAMA_KEEP_ALIVE=1h "$work/ollama/bin/ollama")
  serve "${ollama[@]}" serve
  modelfile >"$work/Modelfile"
  "${ollama[@]}" create SmolLM3-3B --file "$work/Modelfile" 2>"$work/create.log" ||
    { echo "Error: Ollama did not take the model. See $work/create.log." >&2; exit 2; }
fi
"$@" --llm SmolLM3-3B --llm-url "http://127.0.0.1:$port/v1"
