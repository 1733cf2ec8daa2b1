#pragma once

#include <filesystem>

#include <tessera/core/files.hpp>
#include <tessera/core/image_files.hpp>

namespace tessera {

/// A folder with a few small files for a fuzzer's input to name. The input may read nothing else.
inline std::filesystem::path make_asset_folder(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder / "cube");
  write_png(folder / "grey.png", ByteImage(2, 2, {90, 90, 90, 200}));
  write_png(folder / "blue.png", ByteImage(2, 2, {128, 128, 255, 255}));
  for (const char* face : {"px.png", "nx.png", "py.png", "ny.png", "pz.png", "nz.png"}) {
    write_png(folder / "cube" / face, ByteImage(1, 1));
  }
  write_file(folder / "triangle.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  return folder;
}

}  // namespace tessera
