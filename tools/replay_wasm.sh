#!/usr/bin/env bash
# Replays scenarios in WebAssembly under Node, and compares every tick with the native build, to the bit.
set -euo pipefail

if [ $# -eq 0 ] || [[ "$1" == -* ]]; then
  echo "usage: $0 PATH...    scenario files, or folders of them" >&2
  exit 2
fi
caller="$PWD"
cd "$(dirname "$0")/.."
root="$PWD"
source tools/wasm_toolchain.sh

module="$(mktemp -d)"
trap 'rm -r "$module"' EXIT
build_wasm wasm_replay "$module" --target nodejs
sandbox="$(build_native)"
cd "$caller"
node "$root/tests/web/replay.js" "$module/wasm_replay.js" "$sandbox" "$@"
