#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/scene/scene.hpp>

/// Internal: what a golden remembers of its scene, so that a later failure can name its cause without the old files.
namespace tessera::detail {

/// From a fact's name, such as "roughness", to its value. A value that starts with kHashMark stands for bulky data.
using Facts = std::map<std::string, std::string>;
/// From a subject, such as `node "Wheel"`, to those of its facts that are not at their defaults.
using Inventory = std::map<std::string, Facts>;

inline constexpr char kHashMark = '~';
inline constexpr const char* kWholeModel = "the model";

Inventory inventory_of(const Scene& scene);
/// What an inventory leaves out. Empty if the subject then has no such thing.
std::string default_fact(std::string_view subject, const std::string& fact);

std::string encode_inventory(const Inventory& inventory);
/// Empty for a text of another version.
Inventory decode_inventory(std::string_view text);

/// What the inventory calls each: `node "Wheel"`, `node "Wheel" (2)` for a namesake, or `node 3` for one with no name.
std::vector<std::string> node_subjects(const Scene& scene);
std::vector<std::string> material_subjects(const Scene& scene);

/// A sentence for each subject that changed, which starts with that subject. Nothing if either inventory is empty.
std::vector<std::string> describe_changes(const Inventory& before, const Inventory& after);

}  // namespace tessera::detail
