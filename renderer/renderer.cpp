#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/inspect/draw_view.hpp>
#include <tessera/renderer/inspect/explain.hpp>
#include <tessera/renderer/inspect/geometry_writer.hpp>
#include <tessera/renderer/passes/picture_warnings.hpp>
#include <tessera/renderer/pictures/fit_image.hpp>
#include <tessera/renderer/pictures/picture_notes.hpp>
#include <tessera/renderer/prepare/framing.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/settings_table.hpp>

namespace tessera {
namespace {

/// Runs `work` on the settings' threads, between the first and the last report of progress.
template <class Work>
void run_reported(FrameDriver& driver, const Settings& settings, const Work& work) {
  with_threads(settings.threads, [&] {
    driver.progress().start();
    work();
    driver.progress().finish();
  });
}

/// A camera that a sequence has turned would be turned again, if it were given back with the same settings.
std::optional<CameraSettings> camera_to_record(const FrameDriver& driver, const Settings& settings) {
  return settings.sequence.frame * settings.sequence.degrees_per_frame == 0 ? std::optional(driver.camera())
                                                                            : std::nullopt;
}

void draw_picture(FrameDriver& driver, const Settings& settings, const Outputs& outputs, Picture& picture,
                  SurfaceWriter* surfaces = nullptr) {
  if (settings.view == "shaded") {
    const Rect region = region_of(settings);
    fit(picture.bytes, region.width, region.height);
    fit(picture.linear, outputs.linear ? region.width : 0, outputs.linear ? region.height : 0);
    driver.prepare(settings);
    if (outputs.redraw_shadows) driver.forget_shadow_maps();
    driver.draw_inputs(outputs.stage_times, Selection::everything, /*lazy_shadows=*/true);
    surfaces != nullptr ? draw_picture_and_surfaces(driver, picture, *surfaces) : driver.draw(region, picture);
  } else {
    draw_view(driver, settings, picture);
  }
  picture.stats = driver.stats();
  picture.warnings = driver.warnings();
  if (settings.view == "shaded") add_picture_warnings(driver, picture);
}

}  // namespace

struct Renderer::State {
  explicit State(Scene scene) : driver(std::move(scene)) {}

  FrameDriver driver;
};

Renderer::Renderer(Scene scene) : state_(std::make_unique<State>(std::move(scene))) {}
Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;

const Scene& Renderer::scene() const { return state_->driver.scene().source(); }

void Renderer::set_material(int index, const Material& material) {
  state_->driver.scene().set_material(index, material);
}

void Renderer::set_transform(int node, const glm::dmat4& transform) {
  state_->driver.scene().set_transform(node, transform);
}

void Renderer::set_progress_callback(std::function<bool(double)> callback) {
  state_->driver.progress().set_callback(std::move(callback));
}

Picture Renderer::render(const Settings& settings, const Outputs& outputs) {
  Picture picture;
  render_into(picture, settings, outputs);
  return picture;
}

void Renderer::render_into(Picture& picture, const Settings& settings, const Outputs& outputs) {
  validate_settings(settings);
  FrameDriver& driver = state_->driver;
  run_reported(driver, settings, [&] { draw_picture(driver, settings, outputs, picture); });
  detail::remember_recipe(picture, scene(), settings, camera_to_record(driver, settings));
}

GeometryBuffers Renderer::render_geometry(const Settings& settings, const GeometryRequest& request) {
  validate_settings(settings);
  FrameDriver& driver = state_->driver;
  GeometryBuffers geometry;
  GeometryWriter writer(driver, region_of(settings), request, geometry);
  run_reported(driver, settings, [&] { draw_surfaces(driver, settings, request.normals, writer); });
  writer.name_objects();
  return geometry;
}

void Renderer::render_with_geometry(Picture& picture, GeometryBuffers& geometry, const Settings& settings,
                                    const GeometryRequest& request, const Outputs& outputs) {
  validate_settings(settings);
  FrameDriver& driver = state_->driver;
  GeometryWriter writer(driver, region_of(settings), request, geometry);
  run_reported(driver, settings, [&] {
    if (settings.view == "shaded" && settings.supersample == 1 && !settings.sequence.taa && !settings.shadow_catcher) {
      return draw_picture(driver, settings, outputs, picture, &writer);
    }
    // Jittered frames miss the pixels' centres, a view has no shading to share, and the catcher is no surface.
    driver.progress().head_for(0.25);
    draw_surfaces(driver, settings, request.normals, writer);
    driver.progress().head_for(1);
    draw_picture(driver, settings, outputs, picture);
  });
  writer.name_objects();
  detail::remember_recipe(picture, scene(), settings, camera_to_record(driver, settings));
}

Explanation Renderer::explain(const Settings& settings, int x, int y) {
  validate_settings(settings);
  if (x < 0 || y < 0 || x >= settings.size.x || y >= settings.size.y) {
    throw SettingError(
        fmt::format("pixel: {},{} is outside the {}x{} picture", x, y, settings.size.x, settings.size.y));
  }
  Explanation story;
  run_reported(state_->driver, settings, [&] { story = explain_pixel(state_->driver, settings, {x, y}); });
  return story;
}

CameraSettings Renderer::resolve_camera(const Settings& settings) {
  validate_settings(settings);
  CameraSettings resolved;
  with_threads(settings.threads, [&] {
    Settings moved = settings;
    move_to_frame(moved);
    state_->driver.scene().update(moved);
    resolved = settings_for(choose_camera(moved, state_->driver.scene()));
  });
  return resolved;
}

int default_thread_count() { return thread_count(); }

}  // namespace tessera
