#!/usr/bin/env bash
# Cross-builds the zip for Windows into build-windows/packages/. Arguments go to cmake.
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/setup.sh"

folder=$root/build-windows
sources=$folder/sources
options=(--toolchain "$root/tools/windows/toolchain.cmake" -DQIYUAN_FETCH=all)

# With lists of its own, so that it needs neither root nor a change to the system's sources.
source_apt() {
  local state=$sources/apt
  if [[ ! -d $state/lists ]]; then
    mkdir -p "$state"/{lists/partial,parts}
    # shellcheck disable=SC2016  # These are apt's fields.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Created-By: Packages' \
      'Label: Debian' | sort -u >"$state/sources.list"
  fi
  apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/parts" \
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o "APT::Sandbox::User=$(id -un)" "$@"
}

# from_source NAME SOURCE_PACKAGE: Debian has no MinGW build of the libraries that need compiling.
from_source() {
  if [[ ! -d $sources/$1 ]]; then
    source_apt update
    (cd "$sources/apt" && source_apt source --download-only "$2" >/dev/null)
    rm -rf "$sources/unpacked"
    # apt has checked the files against the archive's signed index.
    dpkg-source --no-check --no-copy --extract "$sources/apt/$2"_*.dsc "$sources/unpacked" >/dev/null
    mv "$sources/unpacked" "$sources/$1"
  fi
  options+=("-DFETCHCONTENT_SOURCE_DIR_${1^^}=$sources/$1")
}

# from_headers NAME PACKAGE PLACE PATH: a copy, since /usr/include also has Linux's own headers.
from_headers() {
  mkdir -p "$sources/$1/$3"
  cp -pr "/usr/include/$4" "$sources/$1/$3"
  cp -p "/usr/share/doc/$2/copyright" "$sources/$1/LICENSE"
  options+=("-DFETCHCONTENT_SOURCE_DIR_${1^^}=$sources/$1")
}

install_packages "${build_packages[@]}" dpkg-dev g++-mingw-w64-x86-64-posix
from_source absl abseil
from_source httplib cpp-httplib
from_source hwy highway
from_source lemon liblemon
from_source libuv libuv1
from_source zstd libzstd
for name in libcsv libxlsxwriter pugixml uchardet utf8proc zlib; do from_source "$name" "$name"; done
from_headers cxxopts libcxxopts-dev include cxxopts.hpp
from_headers nlohmann_json nlohmann-json3-dev include nlohmann
from_headers tomlplusplus libtomlplusplus-dev include toml++

configure "$folder" "${options[@]}" "$@"
build "$folder" package
