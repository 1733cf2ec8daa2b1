#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <glm/mat4x4.hpp>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <tessera/core/image.hpp>
#include <tessera/renderer/comparison.hpp>
#include <tessera/renderer/settings.hpp>

// The private module `tessera._core`. It only carries data across: the Python package shapes and checks it, and is all
// that users see. Arrays cross by Python's buffer protocol, so one build serves every version of NumPy.
namespace tessera::python {

namespace py = pybind11;

void bind_brdfs(py::module_& module);
void bind_pictures(py::module_& module);
void bind_renderer(py::module_& module);
void bind_scenes(py::module_& module);
void bind_settings(py::module_& module);

/// A C++ object that both languages share and neither changes.
template <class T>
struct Shared {
  std::shared_ptr<const T> object;
};

/// An image's memory, lent to Python. It keeps its owner alive.
struct Block {
  std::shared_ptr<void> owner;
  void* data = nullptr;
  std::size_t size = 0;
};

/// (memory, width, height), or None for an empty image.
template <class Pixel>
py::object lend(Image<Pixel>& image, const std::shared_ptr<void>& owner) {
  if (image.pixels.empty()) return py::none();
  return py::make_tuple(Block{owner, image.pixels.data(), image.pixels.size() * sizeof(Pixel)}, image.width,
                        image.height);
}

/// The memory of a contiguous Python object, held in place for as long as this lives.
class Borrowed {
 public:
  explicit Borrowed(const py::handle& object, int flags = PyBUF_SIMPLE) {
    if (PyObject_GetBuffer(object.ptr(), &view_, flags) != 0) throw py::error_already_set();
  }
  ~Borrowed() { PyBuffer_Release(&view_); }
  Borrowed(const Borrowed&) = delete;
  Borrowed& operator=(const Borrowed&) = delete;

  template <class T>
  std::span<T> as() const {
    return {static_cast<T*>(view_.buf), static_cast<std::size_t>(view_.len) / sizeof(T)};
  }

 private:
  Py_buffer view_{};
};

/// Empty for None.
template <class T>
std::vector<T> copy_of(const py::handle& array) {
  if (array.is_none()) return {};
  const Borrowed memory(array);
  return {memory.as<const T>().begin(), memory.as<const T>().end()};
}

template <class Pixel>
Image<Pixel> image_of(const py::handle& array, int width, int height) {
  Image<Pixel> image;
  image.pixels = copy_of<Pixel>(array);
  if (image.pixels.empty()) return image;
  if (image.pixels.size() != static_cast<std::size_t>(width) * height) throw py::value_error("not an image's size");
  image.width = width;
  image.height = height;
  return image;
}

/// A matrix as NumPy lays it out, row after row.
using Rows = std::array<double, 16>;
glm::dmat4 matrix_of(const Rows& rows);
Rows rows_of(const glm::dmat4& matrix);

/// The size, and every setting that steers the camera, by name.
py::dict camera_texts(const CameraSettings& camera, Vec2<int> size);

/// (whether the pictures match, how many pixels differ, the report)
py::tuple verdict_of(const Comparison& comparison);

/// A name or message from a file need not be UTF-8.
py::str text_of(const std::string& text);
py::list texts_of(const std::vector<std::string>& texts);

/// Lets other Python threads run, for as long as it lives.
class WithoutGil {
 public:
  WithoutGil() : thread_(PyEval_SaveThread()) {}
  ~WithoutGil() { take_back(); }
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;

  /// Holds the GIL for the length of `work`.
  void interrupt_for(const std::function<void()>& work);

 private:
  void take_back();

  PyThreadState* thread_;
};

template <class Work>
auto without_gil(const Work& work) {
  const WithoutGil released;
  return work();
}

}  // namespace tessera::python
