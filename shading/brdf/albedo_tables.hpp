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
  const AlbedoTable& get(const ShaderCode& code, const ShaderParameters& parameters);
  const AnisotropicTable& anisotropic(Isa isa);
  const FringeTable& fringes();
  /// A program may change a shader's parameters with every frame. Once there are many tables of users' shaders, this
  /// frees those that were not asked for since the last call.
  void forget_unused();

 private:
  using Key = std::tuple<Lobe, Distribution, Masking, Fresnel, FresnelAngle, bool>;
  std::map<Key, std::unique_ptr<AlbedoTable>> tables_;
  struct Custom {
    AlbedoTable table;
    bool is_used;
  };
  std::map<std::pair<const ShaderCode*, ShaderParameters>, Custom> custom_;
  std::unique_ptr<AnisotropicTable> anisotropic_;
  std::unique_ptr<FringeTable> fringes_;
};

}  // namespace tessera
