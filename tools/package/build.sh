#!/usr/bin/env bash
# Installs what is missing, builds, and packs the .deb and .tar.gz files into build/packages/.
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/setup.sh"

# The last two find out which libraries the .deb depends on.
install_packages "${build_packages[@]}" dpkg-dev file
configure "$root/build"
build "$root/build" package
