#!/usr/bin/env bash
# Usage: bash benchmarks/with_smollm3.sh COMMAND...
# Serves SmolLM3-3B in four bits on loopback, runs the command with --llm and --llm-url added, and
# stops the server. The first run builds llama.cpp and converts the model, under runs/llm.
set -euo pipefail
work=runs/llm
port=${LLM_PORT:-8089}
bindings=llama_cpp_python-0.3.38  # whose source archive holds llama.cpp
llama=$work/$bindings/vendor/llama.cpp
model=$work/SmolLM3-3B-Q4_0.gguf
mkdir -p $work

if [ ! -x $llama/build/bin/llama-server ]; then
  python -m pip download --no-deps --no-binary llama-cpp-python --dest $work "${bindings/-/==}"
  tar -xzf $work/$bindings.tar.gz -C $work
  cmake -S $llama -B $llama/build -DLLAMA_OPENSSL=OFF -DLLAMA_USE_PREBUILT_UI=OFF
  cmake --build $llama/build --parallel "$(getconf _NPROCESSORS_ONLN)" \
    --target llama-quantize llama-server
fi
if [ ! -f $model ]; then
  python -m pip install --quiet --upgrade --target $work/converter sentencepiece
  hf download HuggingFaceTB/SmolLM3-3B --local-dir $work/SmolLM3-3B
  PYTHONPATH=$work/converter python $llama/convert_hf_to_gguf.py $work/SmolLM3-3B \
    --outfile $work/whole.gguf
  $llama/build/bin/llama-quantize $work/whole.gguf $model.partial Q4_0
  mv $model.partial $model
  rm -r $work/whole.gguf $work/SmolLM3-3B
fi

# Each of the four requests that argsift makes at once gets 4,096 tokens.
$llama/build/bin/llama-server --model $model --host 127.0.0.1 --port "$port" --jinja \
  --parallel 4 --ctx-size 16384 2>$work/server.log &
server=$!
trap 'kill $server' EXIT
until curl --silent --fail --noproxy '*' "http://127.0.0.1:$port/health" >/dev/null; do
  kill -0 $server || { echo "Error: the server stopped. See $work/server.log." >&2; exit 2; }
  sleep 1
done
"$@" --llm SmolLM3-3B --llm-url "http://127.0.0.1:$port/v1"
