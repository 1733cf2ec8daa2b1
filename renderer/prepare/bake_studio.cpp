// A step of the build. It paints and blurs the default environment, and writes the source of `baked_studio` to a file.

#include <exception>
#include <fstream>
#include <vector>

#include <fmt/format.h>

#include <tessera/core/isa.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/scene/builtin/builtin_environments.hpp>
#include <tessera/shading/light/environment.hpp>

namespace tessera {
namespace {

void write_baked_studio(const char* path) {
  FloatImage picture;
  std::vector<float> blurs;
  with_threads(1, [&] {
    picture = builtin::make_studio();
    blurs = Environment(picture, resolve_isa(Isa::automatic)).prefiltered().grey_blurs();
  });
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path);
  const auto write = [&](float texel) { file << fmt::format("{:a}F,\n", static_cast<double>(texel)); };
  file << "#include <tessera/renderer/prepare/baked_studio.hpp>\n"
          "tessera::GreyEnvironment tessera::baked_studio() {\n"
          "static constexpr float kPicture[] = {\n";
  for (const Float4& texel : picture.pixels) write(texel.x);
  file << "};\nstatic constexpr float kBlurs[] = {\n";
  for (const float texel : blurs) write(texel);
  file << fmt::format("}};\nreturn {{{{{}, {}}}, kPicture, kBlurs}};\n}}\n", picture.width, picture.height);
  file.close();
}

}  // namespace
}  // namespace tessera

int main(int argc, char** argv) {
  try {
    if (argc == 2) tessera::write_baked_studio(argv[1]);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", argv[1], error.what());
    return 1;
  }
  return argc == 2 ? 0 : 2;
}
