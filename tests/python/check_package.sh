#!/usr/bin/env bash
# Installs the Python package in each of the three ways, and tests it. Through ccache, nothing is compiled twice.
# Usage: check_package.sh TOOLS BARE PROGRAM
#   TOOLS    a conda environment with PYTHON_RUNTIME and PYTHON_TOOLS from scripts/packages.sh
#   BARE     one with only PYTHON_RUNTIME
#   PROGRAM  a `tessera` that was built the usual way, whose hashes each installation must give
set -euo pipefail
tools=$(realpath "$1") bare=$(realpath "$2") program=$(realpath "$3")
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source scripts/ccache.sh
checkout=$PWD
outside=$(mktemp --directory)
trap 'rm -rf "$outside"' EXIT
cd "$outside"

export PIP_NO_INDEX=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore
export SKBUILD_CMAKE_DEFINE="TESSERA_WARNINGS_AS_ERRORS=ON;TESSERA_WITH_DRACO=ON;TESSERA_WITH_OPENEXR=ON;TESSERA_WITH_WEBP=ON"
# With the compiler's name and the flags of the release preset, ccache also has what that build compiled.
export CXX=${CXX:-c++}
# pip clones a git URL into TMPDIR. In there, ccache sees the same relative paths as in the checkout.
mkdir -p "$checkout/build/pip"

# pip_in ENVIRONMENT PIP_ARGUMENT...
pip_in() {
  TMPDIR=$checkout/build/pip "$1/bin/python" -m pip --quiet "${@:2}"
}

# A new environment that sees the packages of another: new_environment FOLDER PYTHON
new_environment() {
  "$2" -m venv --system-site-packages --without-pip "$1"
}

# These also reach the optional parts: Draco, OpenEXR and WebP.
mkdir models
cp "$checkout"/tests/fuzz/seeds/gltf/{draco.glb,jpeg.glb} "$checkout/tests/exactness/pattern.png" models
"$program" render builtin:torus --size=32x16 -o models/sky.exr
"$program" render builtin:torus --size=32x32 -o models/skin.webp
cat >hashes.py <<'END'
import subprocess, sys
jobs = [("builtin:showcase", {}), ("builtin:cube", {"env": "models/sky.exr", "base-color-map": "models/skin.webp"}),
        ("builtin:cube", {"base-color-map": "models/pattern.png"})]
for scene, settings in jobs + [(f"models/{name}.glb", {}) for name in ("draco", "jpeg")]:
    settings |= {"size": "96x64", "shadow-size": "256"}
    if len(sys.argv) > 1:
        subprocess.run([sys.argv[1], "render", scene, "--hash", *(f"--{k}={v}" for k, v in settings.items())], check=True)
    else:
        import tessera
        print(tessera.Renderer(scene).render(**{k.replace("-", "_"): v for k, v in settings.items()}).hash)
END
"$bare/bin/python" hashes.py "$program" >expected.txt

# expect_hashes ENVIRONMENT [WRAPPER...]
expect_hashes() {
  "${@:2}" "$1/bin/python" hashes.py | diff expected.txt -
  "${@:2}" "$1/bin/python" hashes.py "$1/bin/tessera" | diff expected.txt -
  echo "$1: the module and the command give the expected hashes"
}

new_environment from-checkout "$tools/bin/python"
pip_in from-checkout install --no-build-isolation "$checkout"
expect_hashes from-checkout

new_environment from-git "$tools/bin/python"
pip_in from-git install --no-build-isolation "git+file://$checkout"
expect_hashes from-git

pip_in "$tools" wheel --no-build-isolation --no-deps --wheel-dir wheels "$checkout"
# Debian's NumPy is the oldest that the package allows.
new_environment from-wheel-on-debian /usr/bin/python3
pip_in from-wheel-on-debian install wheels/*.whl
expect_hashes from-wheel-on-debian

# The loader lists each library that it starts. If all are the wheel's, Python's or the C and C++ runtimes, then the
# wheel works where nothing else is installed.
new_environment from-wheel "$bare/bin/python"
pip_in from-wheel install wheels/*.whl
expect_hashes from-wheel env LD_DEBUG=libs LD_DEBUG_OUTPUT="$outside/loader"
sed --quiet 's/.*calling init: //p' loader.* | sort --unique | xargs --delimiter='\n' realpath >started.txt
grep --quiet /tessera/lib/libdraco started.txt
{
  realpath "$outside" "$bare"
  dpkg --listfiles libc6 libgcc-s1 libstdc++6 | grep -E '\.so[.0-9]*$' | xargs realpath
} >allowed.txt
if grep --invert-match --fixed-strings --file=allowed.txt started.txt; then
  echo "The wheel needs these libraries, and does not carry them."
  exit 1
fi
PATH=$outside/from-checkout/bin:$PATH PYTHONDONTWRITEBYTECODE=1 \
  python -m pytest --quiet -p no:cacheprovider "$checkout/tests/python"
