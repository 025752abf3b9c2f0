#!/usr/bin/env bash
# Has an unpacked archive's program generate, train, write a site and serve it.
# usage: tools/try_program.sh FOLDER [RUNNER], where RUNNER is an emulator such as wine
set -euo pipefail

folder=$(cd "$1" && pwd)
fixtures=$(cd "$(dirname "$0")/../tests/fixtures" && pwd)
program=$folder/sayso
[[ -f $program.exe ]] && program=$program.exe
sayso=("${@:2}" "$program")

scratch=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; cd /; rm -rf "$scratch" || true' EXIT
cd "$scratch"
cp "$fixtures/tiny-lstm.toml" "$fixtures/restaurants.csv" "$folder"/examples/burglaries.* .

"${sayso[@]}" generate --facts 'Ada Quill | birthPlace | Leeds' | grep 'Ada Quill was born in Leeds'
"${sayso[@]}" generate burglaries.csv --style burglaries.toml | grep 'Ashwick recorded 236 burglaries'

"${sayso[@]}" train tiny-lstm.toml
"${sayso[@]}" export tiny-lstm.toml
"${sayso[@]}" export tiny-lstm.toml --force
"${sayso[@]}" generate --model runs/tiny/bundle --facts 'name[Ember], eatType[pub], area[riverside]' | grep Ember

"${sayso[@]}" site site --model runs/tiny/bundle --examples restaurants.csv
"${sayso[@]}" serve site --port 0 > address.txt &
server=$!
until [[ -s address.txt ]]; do
  kill -0 "$server"
  sleep 1
done
address=$(< address.txt)
curl --fail --silent --show-error --noproxy '*' "$address" | cmp - site/index.html
curl --fail --silent --show-error --noproxy '*' "${address}models/tiny/manifest.json" | cmp - runs/tiny/bundle/manifest.json
echo "all four commands work"
