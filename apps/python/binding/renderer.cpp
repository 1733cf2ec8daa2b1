#include <chrono>
#include <set>

#include <tessera/renderer/golden.hpp>
#include <tessera/renderer/renderer.hpp>

#include "python/binding/binding.hpp"

namespace tessera::python {
namespace {

/// Results that Python has let go of are drawn into again, for fresh pages would cost a third of a frame. In a loop,
/// one result is still held while the next is drawn, so two are kept.
template <class Result>
class Recycler {
 public:
  std::shared_ptr<Result> take() {
    if (kept_[0].use_count() != 1) std::swap(kept_[0], kept_[1]);
    if (kept_[0].use_count() != 1) kept_[0] = std::make_shared<Result>();
    return kept_[0];
  }

 private:
  std::array<std::shared_ptr<Result>, 2> kept_;
};

struct Easel {
  explicit Easel(const Scene& scene) : renderer(scene) {}

  Renderer renderer;
  Recycler<Picture> pictures;
  Recycler<GeometryBuffers> geometries;
};

/// Runs `work` without the GIL, but takes that now and then to hear of Ctrl+C and to tell `progress`.
void run_interruptibly(Renderer& renderer, const py::handle& progress, const std::function<void()>& work) {
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kPause{50};
  WithoutGil released;
  Clock::time_point next_look = Clock::now() + kPause;
  // Each call that draws comes through here, so none meets an earlier one's callback.
  renderer.set_progress_callback([&](double done) {
    if (done == 1 || Clock::now() < next_look) return true;
    released.interrupt_for([&] {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      if (!progress.is_none()) progress(done);
    });
    next_look = Clock::now() + kPause;
    return true;
  });
  work();
}

GeometryRequest request_for(const std::set<std::string>& buffers, int axes) {
  return {.depth = buffers.contains("depth"),
          .normals = buffers.contains("normals"),
          .objects = buffers.contains("objects"),
          .triangles = buffers.contains("triangles"),
          .face_normals = buffers.contains("face_normals"),
          .positions = buffers.contains("positions"),
          .uvs = buffers.contains("uvs"),
          .axes = static_cast<Axes>(axes)};
}

/// (the picture, its geometry or None)
py::tuple draw_picture(Easel& easel, const Settings& settings, bool linear, const std::set<std::string>& buffers,
                       int axes, const py::object& progress) {
  const std::shared_ptr<Picture> picture = easel.pictures.take();
  const std::shared_ptr<GeometryBuffers> geometry = buffers.empty() ? nullptr : easel.geometries.take();
  run_interruptibly(easel.renderer, progress, [&] {
    if (!geometry) return easel.renderer.render_into(*picture, settings, {.linear = linear});
    easel.renderer.render_with_geometry(*picture, *geometry, settings, request_for(buffers, axes), {.linear = linear});
  });
  return py::make_tuple(picture, geometry);
}

std::shared_ptr<GeometryBuffers> draw_geometry(Easel& easel, const Settings& settings,
                                               const std::set<std::string>& buffers, int axes) {
  auto geometry = std::make_shared<GeometryBuffers>();
  run_interruptibly(easel.renderer, py::none(),
                    [&] { *geometry = easel.renderer.render_geometry(settings, request_for(buffers, axes)); });
  return geometry;
}

py::dict chosen_camera(Easel& easel, const Settings& settings) {
  CameraSettings camera;
  run_interruptibly(easel.renderer, py::none(), [&] { camera = easel.renderer.resolve_camera(settings); });
  return camera_texts(camera, settings.size);
}

std::shared_ptr<Picture> draw_golden(Easel& easel, const Settings& settings) {
  auto picture = std::make_shared<Picture>();
  run_interruptibly(easel.renderer, py::none(), [&] { *picture = render_golden(easel.renderer, settings); });
  return picture;
}

/// (the picture through the golden's camera, the verdict)
py::tuple draw_against_golden(Easel& easel, const Settings& settings, const std::string& golden,
                              const Tolerance& tolerance) {
  GoldenCheck check;
  run_interruptibly(easel.renderer, py::none(),
                    [&] { check = check_golden(easel.renderer, settings, golden, tolerance); });
  return py::make_tuple(std::make_shared<Picture>(std::move(check.actual)), verdict_of(check.comparison));
}

py::list values_of(const std::vector<NamedValue>& values) {
  py::list pairs;
  for (const NamedValue& value : values) pairs.append(py::make_tuple(text_of(value.name), value.numbers));
  return pairs;
}

/// (the bytes, the text, the candidates, the stages)
py::tuple tell_story(Easel& easel, const Settings& settings, int x, int y) {
  Explanation story;
  run_interruptibly(easel.renderer, py::none(), [&] { story = easel.renderer.explain(settings, x, y); });
  py::list candidates;
  for (const Candidate& each : story.candidates) {
    candidates.append(py::make_tuple(each.object, each.triangle, text_of(each.node), text_of(each.mesh),
                                     text_of(each.material), each.fates, values_of(each.values)));
  }
  py::list stages;
  for (const Stage& stage : story.stages) {
    stages.append(py::make_tuple(text_of(stage.name), text_of(stage.subject), values_of(stage.values)));
  }
  return py::make_tuple(py::make_tuple(story.rgba.x, story.rgba.y, story.rgba.z, story.rgba.w),
                        text_of(explanation_text(story)), candidates, stages);
}

}  // namespace

void bind_renderer(py::module_& module) {
  py::class_<Easel>(module, "Renderer")
      .def(py::init<const Scene&>())
      .def(
          "scene", [](const Easel& easel) -> const Scene& { return easel.renderer.scene(); },
          py::return_value_policy::reference_internal)
      .def("set_material",
           [](Easel& easel, int index, const Material& material) { easel.renderer.set_material(index, material); })
      .def("set_transform",
           [](Easel& easel, int node, const Rows& rows) { easel.renderer.set_transform(node, matrix_of(rows)); })
      .def("camera", chosen_camera)
      .def("render", draw_picture)
      .def("geometry", draw_geometry)
      .def("render_golden", draw_golden)
      .def("check_golden", draw_against_golden)
      .def("explain", tell_story);
}

}  // namespace tessera::python
