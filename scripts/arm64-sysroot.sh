#!/usr/bin/env bash
# Unpacks Debian's arm64 builds of the library's dependencies into a folder, for cmake/aarch64.cmake.
# apt keeps its state inside that folder, so this needs no root and leaves the machine's own packages alone.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

sysroot=$(realpath -m "${1:?usage: arm64-sysroot.sh FOLDER}")
state=$sysroot/.apt
packages=(libc6-dev libstdc++6 "${LIBRARY_PACKAGES[@]}")
if [[ -f $state/unpacked && $(<"$state/unpacked") == "${packages[*]}" ]]; then exit 0; fi

mkdir -p "$state/lists/partial" "$state/archives/partial"
touch "$state/status"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
  -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state" -o Debug::NoLocking=true)
"${apt[@]}" update || true
"${apt[@]}" install --download-only --no-install-recommends -y "${packages[@]}"
for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$sysroot"; done

# Absolute paths, in Draco's CMake files and in links, would lead out of the folder.
sed -i "s|\"/usr|\"$sysroot/usr|" "$sysroot"/usr/lib/aarch64-linux-gnu/cmake/draco/draco-targets*.cmake
find "$sysroot" -type l -lname '/*' -print0 | while IFS= read -r -d '' link; do
  ln -sfn "$sysroot$(readlink "$link")" "$link"
done
echo "${packages[*]}" >"$state/unpacked"
