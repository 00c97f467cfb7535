#!/bin/sh
# Runs one fuzz target, and prints a line about it, or else what it found and how to see that again.
# FOLDER gets the target's seeds, dictionary, corpus and log, and any input that fails.
#
# usage: run.sh FUZZER TARGET FOLDER [libFuzzer's flags...]
set -eu

fuzzer=$1 target=$2 folder=$3
shift 3
rm -rf "$folder/seeds"
mkdir -p "$folder/seeds" "$folder/corpus"

if FUZZ_TARGET=$target FUZZ_FOLDER=$folder UBSAN_OPTIONS=print_stacktrace=1 "$fuzzer" \
    -dict="$folder/dictionary" -artifact_prefix="$folder/" -max_len=4096 -timeout=60 -reload=0 \
    "$@" "$folder/corpus" "$folder/seeds" >"$folder/log" 2>&1; then
    sed -n "s/^#\([0-9]*\).*DONE *cov: \([0-9]*\).*/== $target: \1 runs reached \2 edges/p" \
        "$folder/log" | grep .
    exit
fi

echo "== $target failed; all that it wrote is in $folder/log"
grep -av -e '^#[0-9]' -e '^INFO' -e '^0x' -e '^ *#[0-9][0-9]' "$folder/log" | head -n 80
sed -n "s|.*Test unit written to |To run it again: ${FUZZ_WORK:+FUZZ_WORK=$FUZZ_WORK }FUZZ_TARGET=$target $fuzzer |p" \
    "$folder/log"
exit 1
