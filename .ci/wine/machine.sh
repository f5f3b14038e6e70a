# A Windows machine made of Wine, for .ci/windows. Its Python, rustc and cargo are Windows' own
# builds, from conda-forge. No Microsoft tool is used: lld is the linker, with mingw's import
# libraries and Wine's C runtime. The machine has no network, so pip reads C:\wheels.

STORE="${XDG_CACHE_HOME:-$HOME/.cache}/parlor-windows"
DRIVE_C="$STORE/wine/drive_c"
TARGET=x86_64-pc-windows-msvc
# The user's name has a space and accents, which then also appear in the cache's path.
WINDOWS_USER="Zoë Müller"
# This is the newest Rust that conda-forge has for Windows. xtask needs a later one, so it is
# cross-compiled.
WINDOWS_RUST=1.93.1

# Runs a set-up function, unless it has already succeeded and its input files have not changed.
once() {
  local step=$1 digest
  digest=$({ declare -f "$step" && cat /dev/null "${@:2}"; } | sha256sum)
  if [ "$(cat "$STORE/$step.done" 2>/dev/null)" != "$digest" ]; then
    echo "==> ${step//_/ }"
    "$step"
    echo "$digest" >"$STORE/$step.done"
  fi
}

# Runs Wine with only these environment variables, since it passes all that it gets to Windows.
in_wine() {
  env --ignore-environment PATH=/usr/bin:/bin HOME="$STORE" USER="$WINDOWS_USER" LANG=C.UTF-8 \
    WINEPREFIX="$STORE/wine" WINEDEBUG=-all WINEPATH='C:\Python;C:\Rust\bin' \
    WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' \
    LIB='C:\libraries' CARGO_HOME='C:\cargo' PIP_NO_INDEX=1 PIP_FIND_LINKS='C:\wheels' \
    PYTHONUTF8=1 "$@" </dev/null
}

# Runs a Windows program. Its output goes through a pipe, since Python under Wine does not start if
# its output is a Linux file.
windows() {
  in_wine "${WINDOWS_VARIABLES[@]}" wine "$@" 2>&1 | cat
}
WINDOWS_VARIABLES=()

# Wine's services keep open the output of the program that started them, which would block a pipe.
# So they are started first, by a program whose output is discarded.
switch_on() {
  in_wine wineserver --persistent >/dev/null 2>&1 || true
  in_wine wine cmd /c exit >/dev/null 2>&1
  trap 'in_wine wineserver --kill || true' EXIT
}

# Unpacks conda packages without their dependencies, so as to leave out Microsoft's C runtime.
unpack() {
  local folder=$1
  rm -rf "$folder"
  CONDA_OVERRIDE_WIN=10 micromamba create -y -q -p "$folder" -c conda-forge --no-deps "${@:2}"
}

install_debian_packages() {
  if ! dpkg -s wine wine64 gcc-mingw-w64-x86-64-win32 >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
      wine wine64 gcc-mingw-w64-x86-64-win32
  fi
}

install_windows() {
  {
    in_wine wine wineboot --init
    in_wine wine winecfg -v win10
    # If running the linker were to start Wine's desktop, that would keep rustc's pipe open for
    # ever.
    in_wine wine reg add 'HKCU\Software\Wine\DllOverrides' /f /v explorer.exe /d ''
    in_wine wineserver --wait
  } >"$STORE/install.log" 2>&1
  # Wine maps drive Z: to Linux's root. Without it, a path like /tmp fails as it does on Windows.
  rm -f "$STORE/wine/dosdevices/z:"
}

install_rust() {
  unpack "$STORE/packages" --platform win-64 "rust=$WINDOWS_RUST" "rust-std-$TARGET=$WINDOWS_RUST"
  rm -rf "$DRIVE_C/Rust"
  mv "$STORE/packages/Library" "$DRIVE_C/Rust"
  unpack "$STORE/packages" "rust-src=$WINDOWS_RUST"
  mv "$STORE/packages/lib/rustlib/src" "$DRIVE_C/Rust/lib/rustlib/"
  # Under this name, lld acts as Microsoft's linker.
  cp "$DRIVE_C/Rust/lib/rustlib/$TARGET/bin/rust-lld.exe" "$DRIVE_C/Rust/bin/link.exe"
}

make_c_libraries() (
  local sources="$PWD/.ci/wine" mingw=x86_64-w64-mingw32 name
  $mingw-gcc -shared "$sources/random.c" -o "$DRIVE_C/windows/system32/bcryptprimitives.dll"
  rm -rf "$DRIVE_C/libraries" && mkdir "$DRIVE_C/libraries" && cd "$DRIVE_C/libraries"
  for name in advapi32 bcrypt dbghelp kernel32 ntdll ole32 oleaut32 psapi shell32 \
    synchronization user32 userenv ws2_32; do
    cp "/usr/$mingw/lib/lib$name.a" "$name.lib"
  done
  # The C import library is made from the undecorated names that Wine's own DLL exports.
  $mingw-objdump --private-headers /usr/lib/x86_64-linux-gnu/wine/x86_64-windows/ucrtbase.dll |
    awk 'BEGIN { print "LIBRARY ucrtbase.dll\nEXPORTS" }
         /Name Pointer\] Table/, /^$/ { if (/^\t\[/ && $NF ~ /^[A-Za-z0-9_]+$/) print $NF }' >ucrt.def
  "$(linker)" -flavor link /lib /machine:x64 /def:ucrt.def /out:ucrt.lib
  $mingw-gcc -O1 -c "$sources/runtime.c" "$sources/start.c"
  $mingw-ar x "$($mingw-gcc -print-libgcc-file-name)" _chkstk_ms.o
  "$(linker)" -flavor link /lib /out:msvcrt.lib runtime.o start.o _chkstk_ms.o ucrt.lib
  $mingw-ar rc legacy_stdio_definitions.lib
  # cargo does not notice that these libraries changed, so its earlier builds are removed.
  rm -rf "$STORE/target/$TARGET"/debug/.fingerprint/{wrappers,xtask}-*
)

install_python() {
  unpack "$DRIVE_C/Python" --platform win-64 \
    python=3.11 bzip2 libexpat libffi=3.7 liblzma libsqlite libzlib openssl=3
  # Arrange the files as python.org's installer does. Wine ignores case, so `lib` would hide `Lib`.
  cp "$DRIVE_C"/Python/Library/bin/*.dll "$DRIVE_C/Python/DLLs/"
  rm -rf "$DRIVE_C/Python/lib" "$DRIVE_C/Python/bin" "$DRIVE_C/wheels"
  # pip picks dependencies for the system that it runs on, so Windows-only packages are listed here.
  python3 -m pip download --quiet --disable-pip-version-check --dest "$DRIVE_C/wheels" \
    --platform win_amd64 --python-version 3.11 --only-binary :all: \
    --requirement xtask/requirements/jupyter.txt colorama pywinpty tzdata
  windows python -m ensurepip
  windows python -m pip install --quiet --no-compile --no-warn-script-location jupyter_client psutil
}

linker() {
  echo "$(rustc --print sysroot)/lib/rustlib/$(rustc --print host-tuple)/bin/rust-lld"
}

# Runs Linux's cargo, to make programs for Windows.
cross_cargo() {
  CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER="$(linker)" \
    CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="-Lnative=$DRIVE_C/libraries" \
    cargo "$@" --locked --target $TARGET
}
