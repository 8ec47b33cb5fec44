#!/usr/bin/env bash
# fuzz.sh [SECONDS [TARGET...]] runs libFuzzer under ASan and UBSan: by default each of positions,
# records and protocols for five minutes. What it learns and finds stays in build-fuzz/.
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"
cd "$root"

seconds=${1:-300}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(positions records protocols)

install_packages "${test_packages[@]}" clang libclang-rt-14-dev
CXX=clang++ configure build-fuzz -DQIYUAN_TESTS=ON -DQIYUAN_ASSERTS=ON -DQIYUAN_LEVELS=avx2 \
  -DQIYUAN_SANITIZE=fuzzer-no-link,address,undefined
build build-fuzz qiyuan-fuzz

# The cases and the sample records are seeds too.
mkdir -p build-fuzz/corpus/{positions,records,protocols}
awk -F '\t' '!/^#/ && NF > 3 {
  seed = "build-fuzz/corpus/positions/case-" NR
  print $1 "\n" $2 "\n" $3 > seed
  close(seed)
}' tests/cases/*.tsv
cp tests/samples/records/* build-fuzz/corpus/records

for target in "${targets[@]}"; do
  QIYUAN_FUZZ=$target build-fuzz/bin/qiyuan-fuzz -max_total_time="$seconds" -max_len=2048 \
    -entropic=0 -timeout=120 -artifact_prefix="build-fuzz/$target-" -print_final_stats=1 \
    "build-fuzz/corpus/$target" "tests/fuzz/inputs/$target"
done
