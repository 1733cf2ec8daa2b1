// From a loaded scene to the objects that the pipeline draws.

#include <map>
#include <utility>

#include <tessera/textbook/stages.hpp>

namespace tessera::textbook {

World make_world(const Scene& scene, const PoseOptions& pose) {
  const Pose posed = pose_scene(scene, pose);
  World world = {.lights = posed.lights};
  std::map<std::pair<const TextureImage*, bool>, std::shared_ptr<const MipChain>> chains;

  for (const Instance& instance : posed.instances) {
    if (instance.mesh->topology != Topology::triangles) continue;
    const auto animated = posed.materials.find(instance.material);
    const Material& material =
        animated != posed.materials.end() ? animated->second : scene.materials[instance.material];
    Object& object = world.objects.emplace_back(Object{instance.mesh, material});

    // The scene has already multiplied the matrices down its tree of nodes. Any shear stays in the rotation.
    const mat4 transform(instance.transform);
    object.translation = transform[3];
    for (int axis = 0; axis < 3; ++axis) {
      object.scale[axis] = length(vec3(transform[axis]));
      if (object.scale[axis] > 0) object.rotation[axis] = vec3(transform[axis]) / object.scale[axis];
    }

    for (const Map map : kMapsRead) {
      if (!object.material.has(map)) continue;
      const TextureMap& texture = object.material.map(map);
      // Alpha is linear either way, so it can share the chain of the colours beside it.
      const bool is_srgb = map == Map::base_color || map == Map::emissive || texture.channel == 3;
      std::shared_ptr<const MipChain>& chain = chains[{texture.image.get(), is_srgb}];
      if (!chain) chain = std::make_shared<const MipChain>(make_mip_chain(*texture.image, is_srgb));
      object.textures.at(static_cast<std::size_t>(map)) = chain;
    }
  }
  return world;
}

}  // namespace tessera::textbook
