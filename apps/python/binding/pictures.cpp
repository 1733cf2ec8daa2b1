#include <tessera/core/image_files.hpp>
#include <tessera/renderer/geometry_buffers.hpp>

#include "python/binding/binding.hpp"

namespace tessera::python {
namespace {

using SharedPicture = std::shared_ptr<Picture>;
using SharedGeometry = std::shared_ptr<GeometryBuffers>;

SharedPicture picture_from_arrays(const py::object& bytes, const py::object& linear, int width, int height) {
  return std::make_shared<Picture>(
      Picture{.bytes = image_of<Rgba8>(bytes, width, height), .linear = image_of<Float4>(linear, width, height)});
}

void save(const Picture& picture, const std::string& path) {
  without_gil([&] { save_picture(picture, path); });
}

py::bytes png_of(const Picture& picture) {
  return without_gil([&] { return encode_png(picture.bytes, "the picture"); });
}

py::tuple compare(const Picture& picture, const std::string& golden, const Tolerance& tolerance) {
  return verdict_of(without_gil([&] { return compare_pictures(golden, picture, tolerance); }));
}

py::dict lend_buffers(const SharedGeometry& geometry) {
  py::dict buffers;
  buffers["depth"] = lend(geometry->depth, geometry);
  buffers["normals"] = lend(geometry->normals, geometry);
  buffers["objects"] = lend(geometry->objects, geometry);
  buffers["triangles"] = lend(geometry->triangles, geometry);
  buffers["face_normals"] = lend(geometry->face_normals, geometry);
  buffers["positions"] = lend(geometry->positions, geometry);
  buffers["uvs"] = lend(geometry->uvs, geometry);
  return buffers;
}

py::list object_names(const GeometryBuffers& geometry) {
  py::list rows;
  for (std::size_t i = 0; i < geometry.object_names.size(); ++i) {
    const ObjectNames& names = geometry.object_names[i];
    rows.append(py::make_tuple(text_of(names.node), text_of(names.mesh), text_of(names.material),
                               geometry.object_nodes[i], names.material_index));
  }
  return rows;
}

}  // namespace

py::tuple verdict_of(const Comparison& comparison) {
  return py::make_tuple(comparison.matches, comparison.differing_pixels,
                        text_of(describe_comparison(comparison, "golden", "actual")));
}

void bind_pictures(py::module_& module) {
  py::class_<Tolerance>(module, "Tolerance").def(py::init<double, double, std::int64_t, std::optional<double>>());
  py::class_<Picture, SharedPicture>(module, "Picture")
      .def(py::init(&picture_from_arrays))
      .def("rgba", [](const SharedPicture& picture) { return lend(picture->bytes, picture); })
      .def("linear", [](const SharedPicture& picture) { return lend(picture->linear, picture); })
      .def("warnings", [](const Picture& picture) { return texts_of(picture.warnings); })
      .def("hash", picture_hash)
      .def("save", save)
      .def("png", png_of)
      .def("compare", compare);
  py::class_<GeometryBuffers, SharedGeometry>(module, "Geometry")
      .def("buffers", lend_buffers)
      .def("names", object_names);
}

}  // namespace tessera::python
