#pragma once

#include <map>
#include <memory>
#include <tuple>

#include <tessera/core/isa_kinds.hpp>
#include <tessera/shading/table_kernels.hpp>

namespace tessera {

/// Integrates each lobe the first time that it is asked for. Every variant of the terms has its own table.
class AlbedoTables {
 public:
  const AlbedoTable& get(Lobe lobe, const BrdfOptions& terms, Isa isa);

 private:
  using Key = std::tuple<Lobe, Distribution, Masking, Fresnel, FresnelAngle, bool>;
  std::map<Key, std::unique_ptr<AlbedoTable>> tables_;
};

}  // namespace tessera
