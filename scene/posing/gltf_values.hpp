#pragma once

#include <span>

#include <tessera/shading/material_table.hpp>

// From glTF's numbers to a material's, for a file's own values and for animated ones alike. Exporters and splines
// overshoot the ranges that glTF allows, and other viewers draw such files, so the numbers are clamped.
namespace tessera {

/// `value` is one number, or three for a colour.
void set_gltf_field(Material& material, const MaterialField& field, std::span<const double> value);

void set_gltf_base_color(Material& material, std::span<const double> rgba);

/// From the colour and then the strength.
void set_gltf_emission(Material& material, std::span<const double> parts);

/// From the offset in u and v, the rotation, and the scale in u and v. The rotation is counter-clockwise as seen on the
/// image, where v points down.
UvTransform gltf_uv_transform(std::span<const double> parts);

}  // namespace tessera
