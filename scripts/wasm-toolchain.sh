#!/usr/bin/env bash
# Fills a folder with what apps/web/binding builds with: conda-forge's Emscripten, and the sources of Debian's compiled
# libraries. It needs micromamba. apt keeps its state inside the folder, so this needs no root.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

prefix=$(realpath -m "${1:?usage: wasm-toolchain.sh FOLDER}")
wanted="${WASM_CONDA_FORGE_PACKAGES[*]} ${WASM_SOURCE_PACKAGES[*]}"
if [[ -f $prefix/.installed && $(<"$prefix/.installed") == "$wanted" ]]; then exit 0; fi
if ! command -v micromamba >/dev/null; then
  echo "Emscripten is installed with micromamba, which is not on the PATH. docs/javascript.md says where to get it." >&2
  exit 1
fi
micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
  "${WASM_CONDA_FORGE_PACKAGES[@]}"

state=$prefix/apt
mkdir -p "$state/lists/partial" "$state/sources.list.d" "$prefix/sources"
# The machine's own list of repositories, asking for sources instead.
for list in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
  [[ ! -f $list ]] || sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"$state/sources.list.d/${list##*/}"
done
apt=(apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Dir::State="$state" -o Dir::Cache="$state"
  -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$state/sources.list.d" -o Debug::NoLocking=true)
# A third party's repository may have no sources.
"${apt[@]}" update 2>/dev/null || true
cd "$state"
"${apt[@]}" source --download-only --only-source "${WASM_SOURCE_PACKAGES[@]}"
for package in "${WASM_SOURCE_PACKAGES[@]}"; do
  rm -rf "$prefix/sources/$package"
  dpkg-source --no-check --no-copy --extract "$package"_*.dsc "$prefix/sources/$package" >/dev/null
done
echo "$wanted" >"$prefix/.installed"
