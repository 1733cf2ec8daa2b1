#pragma once

#include <string_view>

#include <tessera/renderer/prepare/prepared_scene.hpp>

namespace tessera {

/// Fills the members that a Candidate and an ObjectNames have in common, in the memory that they have.
template <class Names>
void name_object(const PreparedScene& scene, int object, Names& names) {
  constexpr std::string_view kGround = "ground";
  const Instance& instance = scene.objects()[object].instance;
  names.node = scene.is_ground(object) ? kGround : scene.source().nodes[instance.node].name;
  names.mesh = scene.is_ground(object) ? kGround : scene.source().primitives[instance.primitive].name;
  names.material = scene.materials()[instance.material].name;
  names.material_index = scene.source_material(object);
}

}  // namespace tessera
