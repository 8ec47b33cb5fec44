# Sourced by run, test and lint: installs what is missing, and builds. All output goes to stderr.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

build_packages=(g++ cmake ninja-build libabsl-dev libcxxopts-dev liblemon-dev libtomlplusplus-dev
  libcpp-httplib-dev libhwy-dev libpugixml-dev libuchardet-dev libuv1-dev libzstd-dev
  libcsv-dev libminizip-dev libutf8proc-dev libxlsxwriter-dev nlohmann-json3-dev zlib1g-dev)
# The last three are opponents in the tests of the referee.
# shellcheck disable=SC2034  # For the scripts that source this one.
test_packages=("${build_packages[@]}" libbenchmark-dev libgmock-dev libgtest-dev procps
  python3-dev python3-venv fairy-stockfish gnugo grhino)
# Clang builds instrumented code in half of GCC's time.
# shellcheck disable=SC2034
sanitizer_packages=(clang libclang-rt-14-dev lld)

# install_packages PACKAGE...
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so these are taken to be installed: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing Debian packages: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# configure FOLDER CMAKE_OPTION...
configure() {
  local folder=$1 first_time=()
  shift
  if [[ ! -f $folder/CMakeCache.txt ]]; then
    first_time=(-G Ninja)
    if command -v ccache >/dev/null; then first_time+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  fi
  cmake -S "$root" -B "$folder" --log-level=WARNING "${first_time[@]}" "$@" >/dev/null </dev/null
}

# build FOLDER [TARGET...]
build() {
  local folder=$1
  shift
  # The lock lets a match start several engines through tools/run at once.
  CCACHE_BASEDIR=$root CCACHE_SLOPPINESS=pch_defines,time_macros flock "$folder" \
    cmake --build "$folder" --parallel "$(nproc)" --target "${@:-all}" >&2 </dev/null
}

# Makes a virtual environment with the Python tools, and sets python_options for `configure`.
provide_python() {
  local requirements=$root/tools/python/requirements.txt venv=$root/build/venv
  if ! cmp -s "$requirements" "$venv/requirements.txt"; then
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --requirement "$requirements" >&2
    cp "$requirements" "$venv"
  fi
  # shellcheck disable=SC2034
  python_options=(-DQIYUAN_PYTHON=ON "-DPython_EXECUTABLE=$venv/bin/python")
}

# Exports QIYUAN, the program to test: the one that it already names, or else a fresh build.
provide_program() {
  if [[ -z ${QIYUAN:-} ]]; then
    "$root/tools/run" --version >/dev/null
    QIYUAN=$root/build/bin/qiyuan
  fi
  QIYUAN=$(realpath -es "$QIYUAN")
  export QIYUAN
}

# install_from_npm FOLDER PACKAGE VERSION
install_from_npm() {
  command -v npm >/dev/null || install_packages nodejs npm
  [[ -d $1/node_modules/$2 ]] ||
    npm install --silent --no-audit --no-fund --ignore-scripts --prefix "$1" "$2@$3" >&2
}
