#!/usr/bin/env bash
# Makes the packages from a finished build, and uses them outside the checkout as a new user would.
# With --build-fetched, it also compiles the whole library again inside a fast-math project, from the last commit.
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
build=$(realpath "${1:?usage: check_package.sh BUILD_FOLDER [--build-fetched]}")
work=$(mktemp --directory)
trap 'rm -rf "$work"' EXIT
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR
set -E
cd "$work"

fast_math="-Ofast -march=native"
hash=$("$build/tessera" render builtin:showcase --size=96x54 --hash)

# configure SOURCE BUILD [CMAKE_ARGUMENT...]
configure() {
  cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$work/tarball" "${@:3}"
}

# Sets up consumer/ in a folder of that name, with the CMake block of docs/installing.md that calls this command.
configure_consumer() {
  cp -r "$root/tests/package/consumer" "$1"
  ln -s "$root" "$1/tessera"
  awk -v RS='```' -v call="$1(" 'sub(/^cmake/, "") && index($0, call) { print; exit }' "$root/docs/installing.md" \
    >"$1/get_tessera.cmake"
  configure "$1" "$1/build" -DCMAKE_CXX_FLAGS="$fast_math" "${@:2}"
}

run_consumer() {
  cmake --build "$1/build"
  [[ $("$1/build/consumer") == "$hash" ]]
}

# run_examples FOLDER [CMAKE_ARGUMENT...]
run_examples() {
  configure "$1" "$1-build" "${@:2}"
  cmake --build "$1-build"
  ctest --test-dir "$1-build" --output-on-failure --no-tests=error
}

# What bash offers for the last of these words.
completions() {
  bash -c 'source /usr/share/bash-completion/bash_completion; source deb/usr/share/bash-completion/completions/tessera
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"; COMP_POINT=${#COMP_LINE}
    _tessera 2>/dev/null; echo "${COMPREPLY[*]}"' - tessera "$@"
}

echo "-- The packages"
cpack --config "$build/CPackConfig.cmake" -B packages
dpkg-deb --extract packages/tessera_*.deb deb
dpkg-deb --field packages/tessera_*.deb Depends | grep 'libglm-dev.*libsdl2.*libtbb'
mkdir tarball
tar --extract --file packages/tessera-*.tar.gz --directory tarball --strip-components 1

echo "-- The programs"
cp "$root/tests/fuzz/seeds/gltf/draco.glb" model.glb
for prefix in deb/usr tarball; do
  [[ $(ldd $prefix/bin/tessera) == *"$work/$prefix/"*libtessera* ]]
  [[ $($prefix/bin/tessera render model.glb -o model.png --hash) == $("$build/tessera" render model.glb --hash) ]]
  [[ $($prefix/bin/tessera view --help) == *--ui-scale* ]]
done
tarball/bin/tessera exercise lambert --solution
[[ $(tarball/bin/tessera grade lambert.cpp) == *passes* ]]
toon=(render builtin:torus --size 64x48 --hash --shader "$root/examples/toon_shader.cpp" --shader-parameters "3,0.35")
[[ $(tarball/bin/tessera "${toon[@]}") == $("$build/tessera" "${toon[@]}") ]]
tarball/bin/tessera lesson edges -o sheets
[[ $(file model.png sheets/edges.png) == *"PNG image"*"PNG image"* ]]

echo "-- The manual and the completions"
page=$(man --warnings --local-file deb/usr/share/man/man1/tessera.1 2>warnings.txt)
diff /dev/null warnings.txt
[[ $page == *"render SCENE"*--ui-scale*--tonemap* ]]
[[ $(completions ren) == render ]]
[[ $(completions render --tonemap rein) == reinhard ]]
[[ $(completions render --turnt) == --turntable ]]
[[ $(completions lesson furn) == furnace ]]
zsh --no-exec deb/usr/share/zsh/vendor-completions/_tessera
[[ $(fish --no-config -c 'source deb/usr/share/fish/vendor_completions.d/tessera.fish
  complete -C "tessera render --tonemap rein"') == reinhard* ]]

echo "-- The library"
# A call through the linker's table could be bound to the host program's copy of the function.
relocations=$(readelf --relocs --wide "$(find tarball -name libtessera.so)")
[[ ! $relocations =~ JUMP_SLOT\ +[0-9a-f]+\ _ZNK?(7tessera|3glm) ]]
find tarball/include -name '*.hpp' -not -path '*/lanes/*' -printf '#include <%P>\n' |
  c++ -std=c++20 -fsyntax-only -I tarball/include -x c++ -
configure_consumer find_package
run_consumer find_package

echo "-- The examples"
cp -r tarball/share/doc/tessera/examples examples
run_examples examples
run_examples examples -DCMAKE_CXX_FLAGS="$fast_math"

echo "-- The examples of release 0.1.0, unchanged"
git -C "$root" archive --prefix=released/ 4108e98 examples | tar --extract
run_examples released/examples

echo "-- As part of another project"
configure_consumer add_subdirectory
configure_consumer FetchContent_MakeAvailable \
  -DTESSERA_URL="file://$root" -DTESSERA_COMMIT="$(git -C "$root" rev-parse HEAD)"
for folder in add_subdirectory FetchContent_MakeAvailable; do
  targets=$(ninja -C $folder/build -t targets all)
  [[ $targets == *libtessera.so* && ! $targets =~ tessera_(cli|view|hashes) ]]
done
if [[ ${2:-} == --build-fetched ]]; then run_consumer FetchContent_MakeAvailable; fi
