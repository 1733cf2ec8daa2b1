# shellcheck shell=bash disable=SC2034
# Every Debian package that the project needs, and a function that installs the missing ones. Other scripts source this.

BUILD_PACKAGES=(cmake g++ ninja-build pkg-config)
LIBRARY_PACKAGES=(
  fonts-dejavu-core libdeflate-dev libdraco-dev libfast-float-dev libfmt-dev libglm-dev libmeshoptimizer-dev libopenexr-dev libspng-dev
  libstb-dev libtbb-dev libtomlplusplus-dev libwebp-dev libxsimd-dev libxxhash-dev nlohmann-json3-dev zlib1g-dev
)
APP_PACKAGES=(libcli11-dev libimgui-dev libsdl2-dev valgrind)
TEST_PACKAGES=(
  binutils gdb libgmock-dev libgtest-dev python3 python3-pil xauth xclip xdotool xvfb
)
PYTHON_PACKAGES=(git libcli11-dev patchelf pybind11-dev python3-dev python3-venv)
BENCH_PACKAGES=(libbenchmark-dev libegl-dev libegl-mesa0 libgl-dev libgl1-mesa-dri libopengl-dev)
CI_PACKAGES=(
  bash-completion ccache chromium clang clang-19 clang-format clang-tidy dpkg-dev file fish
  g++-aarch64-linux-gnu git gltfpack libc++-19-dev libc++abi-19-dev libclang-rt-19-dev libclang-rt-dev libembree-dev
  man-db mypy python3-numpy python3-pip python3-pytest qemu-user shellcheck zsh
)
# The newest compiler and libraries, for `.ci/run newest`. conda-forge has no spng and no stb.
CONDA_FORGE_PACKAGES=(
  benchmark cli11 cmake draco fast_float fmt glm gmock gtest gxx imgui libdeflate libegl-devel libgl-devel libopengl-devel
  libvulkan-headers libwebp-base meshoptimizer nlohmann_json openexr sdl2 tbb-devel tomlplusplus xsimd xxhash zlib
)
# From conda-forge, for `.ci/run python-package`. This Python is Debian's version, so that one wheel serves both.
PYTHON_RUNTIME=(python=3.11 numpy pip)
PYTHON_TOOLS=(ipykernel nbclient pillow pybind11 pytest scikit-build-core trimesh)
# The web site. Debian's fmt is too old for Emscripten's compiler, and its xsimd has no WebAssembly.
WEB_PACKAGES=(dpkg-dev)
WASM_CONDA_FORGE_PACKAGES=(emscripten=4.0.9 fmt=11 xsimd=14)
WASM_SOURCE_PACKAGES=(draco libdeflate libwebp meshoptimizer)

install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  # One unreachable third-party source fails the update, and need not stop the install.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
