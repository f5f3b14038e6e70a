# Puts a Rust on PATH that also compiles for Windows and macOS.

CROSS_TARGETS=(x86_64-pc-windows-msvc aarch64-apple-darwin)
if command -v micromamba >/dev/null; then
  cross="${XDG_CACHE_HOME:-$HOME/.cache}/parlor-cross-check"
  if [ ! -e "$cross/complete" ]; then
    rm -rf "$cross"
    micromamba create -y -q -p "$cross" -c conda-forge rust=1.96 "${CROSS_TARGETS[@]/#/rust-std-}"
    touch "$cross/complete"
  fi
  export PATH="$cross/bin:$PATH"
else
  rustup target add "${CROSS_TARGETS[@]}"
fi
