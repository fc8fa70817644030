#!/bin/bash
# Gradescope runs a copy of this script from /autograder, beside source/ and submission/.
set -eu
root=$(cd "$(dirname "$0")" && pwd)
bin=$root/source/bin

mkdir -p "$root/results"
echo '{"score": 0, "output": "The autograder failed, so this is not a mark. Tell your instructor."}' \
  > "$root/results/results.json"

# The program's own loader and libraries make it independent of this system's.
if [ -e "$bin/loader" ]; then
  exec "$bin/loader" --inhibit-rpath "" --library-path "$root/source/lib" "$bin/cuwhy" gradescope --run "$root"
fi
exec "$bin/cuwhy" gradescope --run "$root"
