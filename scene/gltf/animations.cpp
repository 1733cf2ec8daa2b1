#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include <tessera/scene/gltf/accessor.hpp>
#include <tessera/scene/gltf/animations.hpp>
#include <tessera/scene/posing/properties.hpp>

namespace tessera::gltf {
namespace {

/// How many morph targets the mesh at a node has.
std::size_t morph_target_count(const Scene& scene, int node) {
  for (const int primitive : scene.nodes[node].primitives) {
    if (const auto& deformation = scene.primitives[primitive].deformation) return deformation->morph_weights.size();
  }
  return 0;
}

/// Gives channels their keys, and reads each accessor once.
class KeyReader {
 public:
  KeyReader(Document& document, bool shares_keys) : document_(document), shares_keys_(shares_keys) {}

  /// `width` numbers make a value.
  void read(const Json& sampler, std::size_t width, AnimationChannel& channel) {
    constexpr std::array kInterpolations{KeyInterpolation::linear, KeyInterpolation::step,
                                         KeyInterpolation::cubic_spline};
    channel.interpolation = kInterpolations.at(sampler["interpolation"].choice({"LINEAR", "STEP", "CUBICSPLINE"}));
    const int components = channel.property == AnimatedProperty::morph_weights ? 1 : static_cast<int>(width);
    const Numbers& times = numbers(sampler["input"], 1);
    const Numbers& values = numbers(sampler["output"], components);
    const std::uint64_t keys = times.list->size();
    if (keys == 0) sampler["input"].fail("has no keys");
    const std::uint64_t needed = keys * width * (channel.interpolation == KeyInterpolation::cubic_spline ? 3 : 1);
    if (values.list->size() != needed) {
      sampler.fail(fmt::format("has {} outputs, but its {} inputs need {}", values.list->size() / components, keys,
                               needed / components));
    }
    if (!times.rises) sampler["input"].fail("the times must rise");

    if (shares_keys_) {
      channel.shared_times = times.list;
      channel.shared_values = values.list;
      return;
    }
    document_.reserve(keys + needed, sizeof(float), sampler);
    channel.times = *times.list;
    channel.values = *values.list;
  }

 private:
  struct Numbers {
    std::shared_ptr<const std::vector<float>> list;
    bool rises = false;
  };

  const Numbers& numbers(const Json& index, int components) {
    Numbers& known = known_[{index.integer(), components}];
    if (known.list) return known;
    const Accessor accessor(document_, index, components, components);
    document_.reserve(accessor.count(), components * sizeof(float), index);
    known.list = std::make_shared<const std::vector<float>>(accessor.read_flat());
    known.rises = std::ranges::is_sorted(*known.list);
    return known;
  }

  Document& document_;
  bool shares_keys_;
  std::map<std::pair<std::uint64_t, int>, Numbers> known_;  ///< By accessor and components.
};

}  // namespace

std::vector<Animation> read_animations(Document& document, const Scene& scene, const Numbering& numbering,
                                       const Materials& materials, bool shares_keys) {
  KeyReader keys(document, shares_keys);
  std::vector<Animation> animations;
  const auto add_channel = [&](const Json& json, const Json& samplers) {
    for (AnimationChannel& channel : find_targets(document, json["target"], numbering, materials)) {
      const bool morphs = channel.property == AnimatedProperty::morph_weights;
      const std::size_t width = morphs ? morph_target_count(scene, channel.node) : expected_width(channel);
      if (width == 0) continue;
      keys.read(samplers.at(json["sampler"].index_into(samplers)), width, channel);
      animations.back().channels.push_back(std::move(channel));
    }
  };
  for (const Json& json : document.root()["animations"].items()) {
    animations.push_back({.name = document.repairs().name_of(json), .plays_by_default = animations.empty()});
    for (const Json& channel : json["channels"].items()) {
      document.repairs().attempt([&] { add_channel(channel, json["samplers"]); }, "the channel is left out");
    }
  }
  return animations;
}

}  // namespace tessera::gltf
