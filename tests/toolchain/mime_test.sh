#!/usr/bin/env bash
# mime_test.sh FILE.xml: asks GIO, as a file manager does, what each kind of *.rle file is.
set -euo pipefail
type update-mime-database gio >/dev/null || exit 77

XDG_DATA_HOME=$(mktemp -d)
export XDG_DATA_HOME
trap 'rm -r "$XDG_DATA_HOME"' EXIT
install -D -t "$XDG_DATA_HOME/mime/packages" "$1"
update-mime-database "$XDG_DATA_HOME/mime"

# expect TYPE CONTENTS
expect() {
  printf '%b' "$2" >"$XDG_DATA_HOME/file.rle"
  gio info --attributes standard::content-type "$XDG_DATA_HOME/file.rle" | grep "type: $1\$" ||
    { echo "not $1: $2" && exit 1; }
}

expect image/rle 'BM\x46\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\x01\0\0\0'
expect image/rle '\x52\xcc\0\0\0\0\x01\0\x01\0\x02\x03\x08\0\0\0' # The Utah Raster Toolkit's
expect application/x-life-rle '#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n'
expect application/x-life-rle '#CXRLE Pos=0,0\nx = 3, y = 1\n3o!\n'
expect application/x-life-rle 'x=3,y=1\n3o!\n'
expect application/x-life-rle 'bo$2bo$3o!\n'
