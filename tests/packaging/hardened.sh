#!/bin/bash
# Checks that a program was built hardened, and names each protection that it lacks.
#
# usage: hardened.sh PROGRAM
set -euo pipefail

elf=$(LC_ALL=C readelf --wide --program-headers --dynamic --dyn-syms "$1")
status=0

# expect PROTECTION PATTERN
expect() {
    grep -Eq "$2" <<<"$elf" || { echo "$1 is missing from the program" >&2; status=1; }
}

expect "position independence" '\(FLAGS_1\).* PIE'
expect "RELRO" '^ *GNU_RELRO '
expect "immediate binding, which makes RELRO full," '\(FLAGS\).* BIND_NOW'
expect "a stack that cannot be executed" '^ *GNU_STACK .* RW +0'
expect "the stack protector" ' UND __stack_chk_fail'
expect "fortification" ' UND __[a-z]+_chk@'

[ "$status" != 0 ] || echo "$1 is hardened"
exit "$status"
