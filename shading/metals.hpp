#pragma once

#include <array>
#include <string_view>

#include <tessera/core/vector_types.hpp>

namespace tessera {

struct Metal {
  std::string_view name;
  Float3 f0;
};

/// Measured reflectance at normal incidence, in linear RGB (Lagarde 2011, after Hoffman).
inline constexpr std::array<Metal, 8> kMetals = {{
    {"gold", {1.000F, 0.766F, 0.336F}},
    {"silver", {0.972F, 0.960F, 0.915F}},
    {"copper", {0.955F, 0.637F, 0.538F}},
    {"aluminium", {0.913F, 0.921F, 0.925F}},
    {"iron", {0.562F, 0.565F, 0.578F}},
    {"chromium", {0.550F, 0.556F, 0.554F}},
    {"titanium", {0.542F, 0.497F, 0.449F}},
    {"platinum", {0.672F, 0.637F, 0.585F}},
}};

}  // namespace tessera
