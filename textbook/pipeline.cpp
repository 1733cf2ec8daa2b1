// The whole pipeline. `draw` takes one object from its triangles to its pixels, and `render` draws a picture with it.

#include <algorithm>
#include <iterator>

#include <tessera/textbook/stages.hpp>

namespace tessera::textbook {

namespace {

void draw(const Frame& frame, const Model& model, const mat4& view_projection, Faces faces, Framebuffer& target) {
  const Steps& steps = frame.steps;
  const Material& material = model.object->material;
  const bool lights_pixels = frame.options.shading == Shading::phong;

  for (int number = 0; number < std::ssize(model.triangles); ++number) {
    Triangle whole = to_clip_space(model.triangles[number], view_projection);
    if (!lights_pixels) light_corners(frame, *model.object, whole);

    for (const Triangle& piece : clip_to_near_plane(steps, whole)) {
      const std::optional<ScreenTriangle> triangle = project_and_cull(steps, piece, frame.options.size, faces);
      if (!triangle) continue;

      for (const ivec2 pixel : bounding_box(*triangle, frame.options.size)) {
        steps.on_pixel(pixel);
        const vec2 centre = vec2(pixel) + 0.5F;
        const vec3 edges = edge_values(steps, *triangle, centre);
        if (!covers(steps, *triangle, edges)) continue;

        const vec3 weights = steps.barycentrics(edges[0], edges[1], edges[2]);
        const float depth = dot(weights, triangle->depths);
        if (!steps.passes_depth_test(depth, target.depths.at(pixel.x, pixel.y))) continue;

        const Fragment fragment = make_fragment(steps, *triangle, weights, centre);
        const Surface surface = surface_at(frame, *model.object, fragment);
        if (material.alpha_mode == AlphaMode::mask && surface.alpha < material.alpha_cutoff) continue;

        const Reflection light = lights_pixels ? light_surface(frame, surface) : fragment.point.light;
        const vec3 color = surface.base_color * light.diffuse + light.specular + surface.emission;
        vec3& radiance = target.radiance.at(pixel.x, pixel.y);
        if (material.alpha_mode == AlphaMode::blend) {
          radiance = steps.blend(color, surface.alpha, radiance);  // It hides nothing, so it leaves no depth.
        } else {
          radiance = color;
          target.depths.at(pixel.x, pixel.y) = depth;
          target.triangles.at(pixel.x, pixel.y) = {model.number, number};
        }
      }
    }
  }
}

}  // namespace

Framebuffer render(const World& world, const Options& options, const Steps& steps) {
  Frame frame = {world, options, steps};
  std::vector<Model> models(world.objects.size());
  for (int number = 0; number < std::ssize(models); ++number) models[number] = place_in_world(frame, number);
  for (const Light& light : world.lights) frame.shadow_maps.push_back(draw_shadow_map(frame, light, models));

  // The z-buffer sorts out solid objects. Blended ones must follow them, from far to near.
  const auto is_blended = [](const Model& model) { return model.object->material.alpha_mode == AlphaMode::blend; };
  const auto turn = [&](const Model& model) {
    if (!is_blended(model)) return std::numeric_limits<float>::lowest();
    return -dot(model.bounds.centre(), vec3(world.camera.forward));
  };
  std::ranges::stable_sort(models, {}, turn);

  const ivec2 size = options.size;
  const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
  const mat4 view_projection = camera_matrix(steps, world.camera, aspect, models);
  Framebuffer target = {.depths = {size.x, size.y, 1.0F},
                        .triangles = {size.x, size.y, ivec2(-1)},
                        .radiance = {size.x, size.y, world.background}};
  for (const Model& model : models) {
    const bool two_sided = model.object->material.double_sided;
    if (two_sided && is_blended(model)) draw(frame, model, view_projection, Faces::back, target);
    draw(frame, model, view_projection, two_sided && !is_blended(model) ? Faces::both : Faces::front, target);
  }
  target.bytes = develop(frame, target.radiance);
  return target;
}

}  // namespace tessera::textbook
