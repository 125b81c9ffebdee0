#!/bin/sh
# Installs what Linux lacks for Dayloom if it can, else prints the command.
# Usage: system-libraries.sh PYTHON offscreen|desktop|venv
set -eu
python=$1 purpose=$2
[ "$(uname)" = Linux ] || exit 0

# A library, then its package for apt, dnf and pacman.
base='libglib-2.0.so.0 libglib2.0-0 glib2 glib2
libGL.so.1 libgl1 mesa-libGL libglvnd
libEGL.so.1 libegl1 mesa-libEGL libglvnd
libfontconfig.so.1 libfontconfig1 fontconfig fontconfig
libdbus-1.so.3 libdbus-1-3 dbus-libs dbus
libxkbcommon.so.0 libxkbcommon0 libxkbcommon libxkbcommon'
x11='libxcb-cursor.so.0 libxcb-cursor0 xcb-util-cursor xcb-util-cursor
libxcb-icccm.so.4 libxcb-icccm4 xcb-util-wm xcb-util-wm
libxcb-keysyms.so.1 libxcb-keysyms1 xcb-util-keysyms xcb-util-keysyms
libxcb-shape.so.0 libxcb-shape0 libxcb libxcb
libxkbcommon-x11.so.0 libxkbcommon-x11-0 libxkbcommon-x11 libxkbcommon-x11'

if command -v apt-get >/dev/null; then
    column=2 install='apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq'
elif command -v dnf >/dev/null; then
    column=3 install='dnf install -y'
elif command -v pacman >/dev/null; then
    column=4 install='pacman -S --needed --noconfirm'
else
    column=1 install=
fi

lacking() {
    echo "$1" | while read -r row; do
        "$python" -c 'import ctypes, sys; ctypes.CDLL(sys.argv[1])' "${row%% *}" 2>/dev/null ||
            echo "$row" | cut -d ' ' -f "$column"
    done
}

case $purpose in
    offscreen) missing=$(lacking "$base") ;;
    desktop) missing=$(lacking "$base" && lacking "$x11") ;;
    venv) missing=$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])') ;;
esac
missing=$(echo "$missing" | sort -u | xargs)
[ -n "$missing" ] || exit 0

if [ -z "$install" ]; then
    echo "Install these with your package manager, then try again: $missing" >&2
    exit 1
fi
echo "Installing system packages: $missing" >&2
if [ "$(id -u)" = 0 ]; then
    sh -c "$install $missing" && exit 0
elif command -v sudo >/dev/null && { sudo -n true 2>/dev/null || [ -t 0 ]; }; then
    sudo sh -c "$install $missing" && exit 0
fi
printf "Run this, then try again:\n  sudo sh -c '%s %s'\n" "$install" "$missing" >&2
exit 1
