#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <iterator>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include <tessera/scene/gltf/attributes.hpp>
#include <tessera/scene/posing/deform.hpp>

namespace tessera::gltf {
namespace {

using Accessors = std::map<std::string, Accessor>;

std::string numbered(std::string_view name, std::size_t set) { return fmt::format("{}_{}", name, set); }

/// Calls `check`. False if it finds a fault in an attribute that the mesh can do without.
template <class Check>
bool keeps_attribute(const std::string& name, Repairs& repairs, Check check) {
  const bool is_geometry = name == "POSITION" || name.starts_with("JOINTS") || name.starts_with("WEIGHTS");
  if (!is_geometry) return repairs.attempt(check, name + " is left out");
  check();
  return true;
}

template <class Check>
void drop_faulty(Accessors& accessors, Repairs& repairs, Check check) {
  for (auto entry = accessors.begin(); entry != accessors.end();) {
    const bool keep = keeps_attribute(entry->first, repairs, [&] { check(entry->first, entry->second); });
    entry = keep ? std::next(entry) : accessors.erase(entry);
  }
}

/// `plain` replaces each element that is not finite, and gives the numbers that the accessor lacks.
template <class T>
std::vector<T> read_repaired(const Accessors& accessors, const std::string& name, Picks picks, T plain,
                             Repairs& repairs) {
  const auto found = accessors.find(name);
  if (found == accessors.end()) return {};
  std::vector<T> values = found->second.read_unchecked(picks, plain);
  std::size_t damaged = 0;
  for (T& value : values) {
    const auto numbers = std::bit_cast<std::array<float, sizeof(T) / sizeof(float)>>(value);
    if (std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); })) continue;
    value = plain;
    ++damaged;
  }
  if (damaged > 0) {
    repairs.warn(fmt::format("{}: {} is not finite at {} of {} vertices", found->second.json().path(), name, damaged,
                             values.size()),
                 "those values are replaced");
  }
  return values;
}

JointSet read_joint_set(const Accessor& joints, const Accessor& weights, Picks picks) {
  JointSet set{.weights = weights.read<Float4>(picks)};
  for (const Float4& w : set.weights) {
    if (std::min({w.x, w.y, w.z, w.w}) < 0) weights.json().fail("a joint's weight is negative");
  }
  const auto joint = [&](float number) {
    if (number < 0 || number > 65535) joints.json().fail("a joint's number is out of range");
    return static_cast<std::uint16_t>(number);
  };
  set.joints.reserve(set.weights.size());
  for (const Float4& j : joints.read<Float4>(picks))
    set.joints.push_back({joint(j.x), joint(j.y), joint(j.z), joint(j.w)});
  return set;
}

}  // namespace

std::size_t count_uv_sets(const Json& attributes) {
  // A tool that strips unused sets may leave gaps.
  constexpr std::size_t kLongestGap = 8;
  std::size_t count = 0;
  for (std::size_t set = 0; set <= count + kLongestGap; ++set) {
    if (attributes[numbered("TEXCOORD", set)]) count = set + 1;
  }
  return count;
}

Attributes::Attributes(Document& document, const Json& json, bool is_morph_target, std::size_t uv_sets)
    : uv_sets_(uv_sets) {
  const auto add = [&](const std::string& name, int least, int most) {
    const Json index = json[name];
    return index && keeps_attribute(name, document.repairs(),
                                    [&] { accessors_.try_emplace(name, document, index, least, most); });
  };
  add("POSITION", 3, 3);
  add("NORMAL", 3, 3);
  add("TANGENT", is_morph_target ? 3 : 4, 4);
  if (add("COLOR_0", 3, 4)) accessors_.at("COLOR_0").set_normalized(true);
  for (std::size_t set = 0; set < uv_sets; ++set) add(numbered("TEXCOORD", set), 2, 2);
  for (std::size_t set = 0; !is_morph_target && add(numbered("JOINTS", set), 4, 4); ++set) {
    accessors_.at(numbered("JOINTS", set)).set_normalized(false);
    if (!add(numbered("WEIGHTS", set), 4, 4)) json[numbered("WEIGHTS", set)].fail("is missing");
  }
}

std::optional<std::vector<std::uint32_t>> Attributes::sparse_vertices() const {
  std::vector<std::uint32_t> vertices;
  for (const auto& [name, accessor] : accessors_) {
    if (!accessor.is_mostly_zero()) return std::nullopt;
    std::vector<std::uint32_t> joined;
    std::ranges::set_union(vertices, accessor.sparse_indices(), std::back_inserter(joined));
    vertices = std::move(joined);
  }
  return vertices;
}

void Attributes::match_count(std::size_t vertices, const Json& primitive, Repairs& repairs) {
  drop_faulty(accessors_, repairs, [&](const std::string& name, const Accessor& accessor) {
    if (accessor.count() == vertices) return;
    primitive.fail(fmt::format("{} ({}) has {} elements, but the primitive has {} vertices", name,
                               accessor.json().path(), accessor.count(), vertices));
  });
}

void Attributes::take_from(const DracoMesh& decompressed, const Json& draco, Repairs& repairs) {
  drop_faulty(accessors_, repairs, [&](const std::string& name, Accessor& accessor) {
    const Json id = draco["attributes"][name];
    if (!id) return;
    const auto found = decompressed.attributes.find(id.integer());
    if (found == decompressed.attributes.end() || found->second.components != accessor.components()) {
      id.fail("the compressed mesh has no such attribute");
    }
    accessor.replace_data(found->second.numbers);
  });
}

/// A normal or a tangent that is all zeros gets generated when the mesh is posed.
template <class Vertices>
void Attributes::read_vertices(Vertices& into, Picks picks, float plain_color, Repairs& repairs) const {
  if (accessors_.contains("POSITION")) into.positions = accessors_.at("POSITION").read<Float3>(picks);
  into.normals = read_repaired(accessors_, "NORMAL", picks, Float3{}, repairs);
  into.tangents = read_repaired(accessors_, "TANGENT", picks, Float4{}, repairs);
  into.colors =
      read_repaired(accessors_, "COLOR_0", picks, Float4{plain_color, plain_color, plain_color, plain_color}, repairs);
  for (std::size_t set = 0; set < uv_sets_; ++set) {
    into.uv_sets.push_back(read_repaired(accessors_, numbered("TEXCOORD", set), picks, Float2{}, repairs));
  }
}

void Attributes::read_into(Mesh& mesh, Picks picks, Repairs& repairs) const {
  read_vertices(mesh, picks, 1, repairs);
  if (mesh.normals.empty()) mesh.tangents = {};
  for (Float4& tangent : mesh.tangents) {
    if (tangent != Float4{}) tangent.w = tangent.w < 0 ? -1 : 1;
  }
  clamp_colors(mesh);
}

void Attributes::read_into(MorphTarget& target, Picks picks, Repairs& repairs) const {
  read_vertices(target, picks, 0, repairs);
  for (Float4& tangent : target.tangents) tangent.w = 0;
}

std::vector<JointSet> Attributes::read_joint_sets(Picks picks) const {
  std::vector<JointSet> sets;
  for (std::size_t set = 0; accessors_.contains(numbered("JOINTS", set)); ++set) {
    sets.push_back(
        read_joint_set(accessors_.at(numbered("JOINTS", set)), accessors_.at(numbered("WEIGHTS", set)), picks));
  }
  return sets;
}

}  // namespace tessera::gltf
