# shellcheck shell=bash
# Source this from the top of the checkout. Build folders that are then made below it share what they compile.
export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER:-ccache}
export CCACHE_BASEDIR=$PWD CCACHE_DIR=${CCACHE_DIR:-$PWD/build/ccache}
