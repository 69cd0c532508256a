# shellcheck shell=bash
# Sourced from the root of the checkout. Installs what compiling to WebAssembly needs, outside it.

cache="${XDG_CACHE_HOME:-$HOME/.cache}/movement_plugin"
wasm_target=wasm32-unknown-unknown
wasm_path="$PATH"

has_wasm_target() {
  [ -d "$(rustc --print target-libdir --target "$wasm_target")" ]
}

find_wasm_compiler() {
  if has_wasm_target; then return; fi
  if [ ! -x "$cache/wasm-toolchain/bin/cargo" ]; then
    if rustup target add "$wasm_target" && has_wasm_target; then return; fi
    if ! command -v micromamba >/dev/null; then
      echo "error: Rust has no $wasm_target target, and neither rustup nor micromamba can add it" >&2
      exit 2
    fi
    # A standard library fits only the compiler that built it, so this takes both.
    micromamba create --quiet --yes --prefix "$cache/wasm-toolchain" --channel conda-forge \
      rust=1.96.0 "rust-std-$wasm_target=1.96.0"
  fi
  wasm_path="$cache/wasm-toolchain/bin:$PATH"
}

# The tool must have the very version of the crate.
find_wasm_bindgen() {
  local version
  version="$(cargo pkgid wasm-bindgen)"
  version="${version##*@}"
  wasm_bindgen="$cache/wasm-bindgen-$version/bin/wasm-bindgen"
  if [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ]; then
    wasm_bindgen=wasm-bindgen
  elif [ ! -x "$wasm_bindgen" ]; then
    env -u CARGO_TARGET_DIR cargo install wasm-bindgen-cli --version "$version" --debug \
      --config profile.dev.debug=false --config 'resolver.incompatible-rust-versions="fallback"' \
      --no-default-features --bin wasm-bindgen --root "$cache/wasm-bindgen-$version"
  fi
}

# build_wasm PACKAGE FOLDER [OPTIONS OF WASM-BINDGEN]: writes PACKAGE.js and PACKAGE_bg.wasm.
build_wasm() {
  local package="$1" folder="$2"
  shift 2
  find_wasm_compiler
  find_wasm_bindgen
  PATH="$wasm_path" cargo build --locked --package "$package" --profile web --target "$wasm_target" \
    --target-dir "$cache/web-target"
  "$wasm_bindgen" --no-typescript --out-dir "$folder" "$@" "$cache/web-target/$wasm_target/web/$package.wasm"
}

# Prints the path of the native sandbox, once it is built.
build_native() {
  cargo build --locked --workspace --bin sandbox --message-format json-render-diagnostics |
    sed -n 's/.*"executable":"\([^"]*\)".*/\1/p'
}
