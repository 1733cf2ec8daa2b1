// This program replaces `operator new`, so it has no other tests.

#include <atomic>
#include <cstdlib>
#include <new>

#include <gtest/gtest.h>

#include "renderer/stage.hpp"

namespace {

std::atomic<int> allocations = 0;

}  // namespace

void* operator new(std::size_t size) {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations;
  const auto unit = static_cast<std::size_t>(alignment);
  return std::aligned_alloc(unit, (size / unit + 1) * unit);
}
// std::stable_sort asks for this form, and a sanitizer would bring its own.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return operator new(size); }
void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept { std::free(memory); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { std::free(memory); }

namespace tessera::test {
namespace {

TEST(SteadyFrame, AllocatesNothing) {
  const TextureMap stripes = painted(8, 8, [](int x, int /*y*/) { return grey(x % 2 * 255); });
  Scene scene = scene_of(make_sphere(8, 4), wearing(Map::base_color, stripes));
  add_object(scene, wall(1.2F), {.transmission = 1}, placed({1, 0, 0}, {0.5, 0.5, 1}));
  add_object(scene, wall(1.4F), {.alpha = 0.5F, .alpha_mode = AlphaMode::blend});
  for (const char* flags : {"", "bloom=0.1 ground=on", "supersample=2 shading=gouraud point-light=1,2,3,20"}) {
    Renderer renderer(scene);
    Settings settings = with_flags(std::string("size=130x70 shadow-size=128 threads=2 ") + flags);
    Picture picture;
    const auto circle = [&] {
      const int before = allocations;
      for (const double angle : {0.0, 20.0, 40.0}) {
        settings.camera.orbit.x = angle;
        renderer.render_into(picture, settings);
      }
      return allocations - before;
    };
    EXPECT_GT(circle(), 0) << "the counter must see the library's allocations";
    circle();
    EXPECT_EQ(circle(), 0) << flags;
  }
}

}  // namespace
}  // namespace tessera::test
