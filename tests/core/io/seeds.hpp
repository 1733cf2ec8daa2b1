#pragma once

#include <filesystem>
#include <string>

#include <tessera/core/files.hpp>

namespace tessera::test {

/// The fuzzers' seeds were written by libjpeg-turbo, libwebp, Pillow and OpenEXR.
inline Bytes read_seed(const std::string& name) { return read_file(std::filesystem::path(TESSERA_FUZZ_SEEDS) / name); }

}  // namespace tessera::test
