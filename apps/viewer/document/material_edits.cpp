#include "viewer/document/material_edits.hpp"

namespace tessera::viewer {
namespace {

using M = Material;

constexpr MaterialKnob kMaterialKnobs[] = {
    {"Surface", "base-color", "A dielectric's diffuse colour, or a metal's reflectance.", nullptr, &M::base_color},
    {"Surface", "metallic", "0 is a dielectric, and 1 a metal.", &M::metallic},
    {"Surface", "roughness", "How widely the microfacets scatter.", &M::roughness},
    {"Surface", "ior", "The index of refraction, which gives a dielectric's F0.", &M::ior, nullptr, 1, 3},
    {"Surface", "specular-color", "Tints the highlight.", nullptr, &M::specular_color},
    {"Surface", "shininess", "The exponent of a classic material.", &M::shininess, nullptr, 0, 1000},
    {"Surface", "anisotropy", "Stretches highlights along the tangent.", &M::anisotropy},
    {"Surface", "emissive", "The surface's own light.", nullptr, &M::emissive},
    {"Relief", "normal-strength", "Scales the tilt of the normal map.", &M::normal_scale, nullptr, -2, 4},
    {"Relief", "height-scale", "The depth of the height map's black.", &M::height_scale, nullptr, 0, 0.2F},
    {"Layers", "clearcoat", "How much varnish lies on top.", &M::clearcoat},
    {"Layers", "clearcoat-roughness", "The varnish's roughness.", &M::clearcoat_roughness},
    {"Layers", "sheen-color", "The glow of fibres at grazing angles.", nullptr, &M::sheen_color},
    {"Layers", "sheen-roughness", "How far that glow spreads.", &M::sheen_roughness},
    {"Glass", "transmission", "The share of the diffuse light that passes through instead.", &M::transmission},
    {"Glass", "thickness", "How far light travels inside. 0 is a thin wall.", &M::thickness, nullptr, 0, 2},
    {"Glass", "alpha", "The opacity, if the material is masked or blended.", &M::alpha},
};

}  // namespace

std::span<const MaterialKnob> material_knobs() { return kMaterialKnobs; }

Material edited(Material material, int index, const MaterialEdits& edits) {
  for (const auto& [which, value] : edits) {
    if (which.first != index) continue;
    const MaterialKnob& knob = kMaterialKnobs[which.second];
    if (knob.number != nullptr) {
      material.*knob.number = value.x;
    } else {
      material.*knob.color = value;
    }
  }
  return material;
}

}  // namespace tessera::viewer
