#include <chrono>
#include <filesystem>
#include <thread>

#include <glm/gtc/type_ptr.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/version.hpp>

#include "python/binding/binding.hpp"

namespace tessera::python {
namespace {

void raise_as(const char* type, const std::exception& error) {
  PyErr_SetObject(py::module_::import("tessera._errors").attr(type).ptr(), text_of(error.what()).ptr());
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
void translate_error(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const FileError& error) {
    raise_as("FileError", error);
  } catch (const std::filesystem::filesystem_error& error) {
    raise_as("FileError", error);
  } catch (const DataError& error) {
    raise_as("DataError", error);
  } catch (const LimitError& error) {
    raise_as("LimitError", error);
  } catch (const SettingError& error) {
    raise_as("SettingError", error);
  } catch (const Error& error) {
    raise_as("Error", error);
  }
}

py::str nearest(const std::string& wanted, const std::vector<std::string>& names) {
  return text_of(nearest_name(wanted, std::vector<std::string_view>(names.begin(), names.end())));
}

}  // namespace

glm::dmat4 matrix_of(const Rows& rows) { return glm::transpose(glm::make_mat4(rows.data())); }

Rows rows_of(const glm::dmat4& matrix) {
  Rows rows{};
  for (int i = 0; i < 16; ++i) rows[i] = matrix[i % 4][i / 4];
  return rows;
}

py::str text_of(const std::string& text) {
  return py::reinterpret_steal<py::str>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace"));
}

py::list texts_of(const std::vector<std::string>& texts) {
  py::list list;
  for (const std::string& text : texts) list.append(text_of(text));
  return list;
}

void WithoutGil::interrupt_for(const std::function<void()>& work) {
  take_back();
  try {
    work();
  } catch (const std::exception&) {
    thread_ = PyEval_SaveThread();
    throw;
  }
  thread_ = PyEval_SaveThread();
}

void WithoutGil::take_back() {
  try {
    PyEval_RestoreThread(thread_);
  } catch (...) {
    // Python is exiting, and ends this daemon thread by unwinding it. That would abort the process, so it waits
    // instead.
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

}  // namespace tessera::python

PYBIND11_MODULE(_core, module) {
  using namespace tessera::python;
  py::register_local_exception_translator(translate_error);
  module.attr("VERSION") = tessera::kVersion;
  module.attr("PIXEL_REVISION") = tessera::kPixelRevision;
  module.def("nearest_name", nearest);
  py::class_<Block>(module, "Block", py::buffer_protocol()).def_buffer([](const Block& block) {
    return py::buffer_info(static_cast<std::uint8_t*>(block.data), static_cast<py::ssize_t>(block.size));
  });
  bind_scenes(module);
  bind_settings(module);
  bind_pictures(module);
  bind_renderer(module);
  bind_brdfs(module);
}
