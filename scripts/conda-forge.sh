#!/usr/bin/env bash
# Installs conda-forge's newest compiler and libraries into a folder, for the preset `newest`. It needs micromamba.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

prefix=$(realpath -m "${1:?usage: conda-forge.sh FOLDER}")
if [[ -f $prefix/.installed && $(<"$prefix/.installed") == "${CONDA_FORGE_PACKAGES[*]}" ]]; then exit 0; fi
micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${CONDA_FORGE_PACKAGES[@]}"

# Debian's spng and stb fill the gaps. They are linked in one by one, for /usr/include would bring its C library along.
libraries=$(pkg-config --variable=libdir spng)
ln -s /usr/include/spng.h /usr/include/stb "$prefix/include"
ln -s "$libraries"/lib{spng,stb}.so* "$prefix/lib"
for name in spng stb; do
  sed "s|^prefix=.*|prefix=$prefix|; s|^libdir=.*|libdir=$prefix/lib|" "$libraries/pkgconfig/$name.pc" \
    >"$prefix/lib/pkgconfig/$name.pc"
done
echo "${CONDA_FORGE_PACKAGES[*]}" >"$prefix/.installed"
