#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <utility>

#include <tessera/core/isa_kinds.hpp>
#include <tessera/shading/brdf/table_kernels.hpp>
#include <tessera/shading/custom_shader.hpp>

namespace tessera {

/// Integrates each lobe the first time that it is asked for. Every variant of the terms has its own table.
class AlbedoTables {
 public:
  const AlbedoTable& get(Lobe lobe, const BrdfOptions& terms, Isa isa);
  /// Only the last one is kept, for a program may change the parameters with every frame.
  const AlbedoTable& get(const ShaderCode& code, const ShaderParameters& parameters);

 private:
  using Key = std::tuple<Lobe, Distribution, Masking, Fresnel, FresnelAngle, bool>;
  std::map<Key, std::unique_ptr<AlbedoTable>> tables_;
  std::unique_ptr<AlbedoTable> custom_;
  std::pair<const ShaderCode*, ShaderParameters> custom_key_{};
};

}  // namespace tessera
