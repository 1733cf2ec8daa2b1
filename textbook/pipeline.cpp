// The whole pipeline. `draw` takes one object from its triangles to its pixels, and `render` draws a picture with it.

#include <algorithm>

#include <tessera/textbook/stages.hpp>

namespace tessera::textbook {

void draw(const Frame& frame, const Model& model, const mat4& view_projection, Faces faces, Framebuffer& target) {
  const Steps& steps = frame.steps;
  const Material& material = model.object->material;
  const ivec2 size(target.depths.width, target.depths.height);
  const bool wants_color = !target.radiance.pixels.empty();  // A shadow map has only depths.
  const bool lights_pixels = frame.options.shading == Shading::phong;

  for (int number = 0; number < std::ssize(model.triangles); ++number) {
    Triangle whole = model.triangles[number];
    for (Vertex& corner : whole) corner.clip = view_projection * vec4(corner.position, 1);
    if (wants_color && !lights_pixels) light_corners(frame, *model.object, whole);

    for (const Triangle& piece : clip_to_near_plane(steps, whole)) {
      const std::optional<ScreenTriangle> triangle = project_and_cull(steps, piece, size, faces);
      if (!triangle) continue;

      const Rect box = bounding_box(*triangle, size);
      for (int y = box.y; y < box.y + box.height; ++y) {
        for (int x = box.x; x < box.x + box.width; ++x) {
          steps.on_pixel({x, y});
          const vec2 centre = vec2(x, y) + 0.5F;
          const vec3 edges = edge_values(steps, *triangle, centre);
          if (!covers(steps, *triangle, edges)) continue;

          const vec3 weights = steps.barycentrics(edges[0], edges[1], edges[2]);
          const float depth = dot(weights, triangle->depths);
          if (!steps.passes_depth_test(depth, target.depths.at(x, y))) continue;

          if (wants_color || material.alpha_mode == AlphaMode::mask) {
            const Fragment fragment = make_fragment(steps, *triangle, weights, centre);
            const Surface surface = surface_at(frame, *model.object, fragment);
            if (material.alpha_mode == AlphaMode::mask && surface.alpha < material.alpha_cutoff) continue;

            if (wants_color) {
              const Reflection light = lights_pixels ? light_surface(frame, surface) : fragment.point.light;
              const vec3 color = surface.base_color * light.diffuse + light.specular + surface.emission;
              vec3& pixel = target.radiance.at(x, y);
              pixel = material.alpha_mode == AlphaMode::blend ? steps.blend(color, surface.alpha, pixel) : color;
            }
          }
          if (material.alpha_mode == AlphaMode::blend) continue;  // It hides nothing, so it leaves no depth.
          target.depths.at(x, y) = depth;
          target.triangles.at(x, y) = {model.number, number};
        }
      }
    }
  }
}

Framebuffer make_framebuffer(ivec2 size) {
  return {.depths = {size.x, size.y, 1.0F}, .triangles = {size.x, size.y, ivec2(-1)}};
}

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

  const float aspect = static_cast<float>(options.size.x) / static_cast<float>(options.size.y);
  const mat4 view_projection = camera_matrix(steps, world.camera, aspect, models);
  Framebuffer target = make_framebuffer(options.size);
  target.radiance = {options.size.x, options.size.y, world.background};
  for (const Model& model : models) {
    const bool two_sided = model.object->material.double_sided;
    if (two_sided && is_blended(model)) draw(frame, model, view_projection, Faces::back, target);
    draw(frame, model, view_projection, two_sided && !is_blended(model) ? Faces::both : Faces::front, target);
  }
  target.bytes = develop(frame, target.radiance);
  return target;
}

}  // namespace tessera::textbook
