#!/bin/sh
# Adds the app in this folder to the user's application menu. Run it again after moving the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp "$here/dayloom.svg" "$data/icons/hicolor/scalable/apps/"
# The Desktop Entry Specification escapes a quoted argument twice, and doubles %.
program=$(printf '%s' "$here/dayloom" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$here/dayloom.desktop"
    printf 'Exec="%s"\n' "$program"
} > "$data/applications/dayloom.desktop"
echo "Dayloom is in your application menu."
