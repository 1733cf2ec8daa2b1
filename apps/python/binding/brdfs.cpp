#include <algorithm>
#include <map>

#include <tessera/renderer/brdf_probe.hpp>
#include <tessera/shading/microfacet.hpp>

#include "python/binding/binding.hpp"

namespace tessera::python {
namespace {

constexpr Float3 kUp = {0, 0, 1};

struct Term {
  std::size_t arguments;
  float (*function)(const float* x);
};

/// A half vector comes as the sine and the cosine of its angle with the normal.
const std::map<std::string, Term>& terms() {
  static const std::map<std::string, Term> by_name = {
      {"alpha_of", {1, [](const float* x) { return alpha_of(x[0]); }}},
      {"f0_of_ior", {1, [](const float* x) { return f0_of_ior(x[0]); }}},
      {"ggx_distribution",
       {3,
        [](const float* x) {
          return ggx_distribution(kUp, {x[0], 0, x[1]}, x[2]);
        }}},
      {"beckmann_distribution",
       {3,
        [](const float* x) {
          return beckmann_distribution(kUp, {x[0], 0, x[1]}, x[2]);
        }}},
      {"blinn_distribution", {2, [](const float* x) { return blinn_distribution(x[0], x[1]); }}},
      {"sheen_distribution", {2, [](const float* x) { return sheen_distribution(x[0], x[1]); }}},
      {"correlated_visibility",
       {3,
        [](const float* x) {
          return correlated_visibility(x[0], x[1], smith_extent(x[0], x[2]), smith_extent(x[1], x[2]));
        }}},
      {"separable_visibility",
       {3,
        [](const float* x) {
          return separable_visibility(x[0], x[1], smith_extent(x[0], x[2]), smith_extent(x[1], x[2]));
        }}},
      {"schlick_fresnel", {2, [](const float* x) { return lerp<float>(x[0], 1.0F, schlick_rise(x[1])); }}},
      {"exact_fresnel", {2, [](const float* x) { return exact_fresnel(x[0], x[1]); }}},
  };
  return by_name;
}

/// Calls `row(its inputs, its outputs)` for each row of two arrays.
template <class Input, class Row>
void map_rows(const py::object& inputs, std::size_t input_width, const py::object& outputs, std::size_t output_width,
              const Row& row) {
  const Borrowed from(inputs);
  const Borrowed to(outputs, PyBUF_WRITABLE);
  const std::size_t count = std::min(from.as<Input>().size() / input_width, to.as<float>().size() / output_width);
  const WithoutGil released;
  for (std::size_t i = 0; i < count; ++i) row(&from.as<Input>()[i * input_width], &to.as<float>()[i * output_width]);
}

void evaluate_term(const std::string& name, const py::object& inputs, const py::object& outputs) {
  const Term& term = terms().at(name);
  map_rows<float>(inputs, term.arguments, outputs, 1, [&](const float* x, float* y) { *y = term.function(x); });
}

float* put_color(const Float3& color, float* to) {
  return std::ranges::copy(std::array{color.x, color.y, color.z}, to).out;
}

/// From L and V to the diffuse and the specular radiance, F, D and G.
void evaluate_brdf(BrdfProbe& probe, const py::object& inputs, const py::object& outputs) {
  map_rows<double>(inputs, 6, outputs, 11, [&](const double* x, float* y) {
    const BrdfSample sample = probe.evaluate({x[0], x[1], x[2]}, {x[3], x[4], x[5]});
    y = put_color(sample.fresnel, put_color(sample.radiance.specular, put_color(sample.radiance.diffuse, y)));
    y[0] = sample.distribution;
    y[1] = sample.masking;
  });
}

/// From L to the diffuse and the specular share of its energy.
void measure_energy(BrdfProbe& probe, const py::object& inputs, const py::object& outputs) {
  map_rows<double>(inputs, 3, outputs, 6, [&](const double* x, float* y) {
    const Lobes energy = probe.energy({x[0], x[1], x[2]});
    put_color(energy.specular, put_color(energy.diffuse, y));
  });
}

}  // namespace

void bind_brdfs(py::module_& module) {
  module.def("evaluate_term", evaluate_term);
  py::class_<BrdfProbe>(module, "BrdfProbe")
      .def(py::init<const Material&, const Settings&>())
      .def("set", &BrdfProbe::set)
      .def("evaluate", evaluate_brdf)
      .def("energy", measure_energy);
}

}  // namespace tessera::python
