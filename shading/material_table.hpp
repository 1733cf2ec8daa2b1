#pragma once

#include <optional>
#include <span>
#include <string_view>

#include <tessera/shading/map_table.hpp>
#include <tessera/shading/material.hpp>

namespace tessera {

/// Ends included. For a colour, it holds for each channel.
struct FieldRange {
  double min = 0;
  double max = 1;
};

/// A number or a colour of Material: a row of the table that feeds validation, scene files, glTF, the viewer and the
/// reference page.
struct MaterialField {
  std::string_view name;  ///< Its key in a scene file.
  std::string_view group;
  float Material::*number = nullptr;  ///< One of these two is set.
  Float3 Material::*color = nullptr;
  std::string_view help;
  std::optional<Map> map;  ///< The map that it scales.

  FieldRange range;                  ///< What a scene file may give.
  FieldRange limits;                 ///< What a program may give.
  std::optional<FieldRange> slider;  ///< What an editor offers, if it shows the field.

  std::string_view gltf;  ///< Its place, as a JSON pointer below a glTF material. Empty if glTF has none.
  FieldRange gltf_range;  ///< What a glTF file's value is clamped to.

  /// A number stands in all three channels.
  Float3 get(const Material& material) const;
  /// A number is taken from x.
  void set(Material& material, const Float3& value) const;
};

/// Every field, group by group.
std::span<const MaterialField> material_table();

/// Throws SettingError, with the nearest name, for an unknown one.
const MaterialField& find_material_field(std::string_view name);

const MapInfo& map_info(Map map);

}  // namespace tessera
