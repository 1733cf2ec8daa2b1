#include <algorithm>
#include <span>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/shading/brdf/albedo_tables.hpp>
#include <tessera/shading/surface/fringe_table.hpp>

namespace tessera {
namespace {

/// Fills z and w with 2 * integral of albedo * mu d(mu), of the row as a lookup interpolates it.
void add_means(std::span<Float4> row) {
  constexpr int kStepsPerColumn = 8;
  double scale = 0;
  double bias = 0;
  double total = 0;
  for (int column = 0; column + 1 < AlbedoTable::kColumns; ++column) {
    for (int step = 0; step < kStepsPerColumn; ++step) {
      const double t = (step + 0.5) / kStepsPerColumn;
      const double root_of_mu = column + t;
      const double weight = root_of_mu * root_of_mu * root_of_mu;
      scale += weight * (row[column].x * (1 - t) + row[column + 1].x * t);
      bias += weight * (row[column].y * (1 - t) + row[column + 1].y * t);
      total += weight;
    }
  }
  for (Float4& entry : row) {
    entry.z = static_cast<float>(scale / total);
    entry.w = static_cast<float>(bias / total);
  }
}

/// Smith masking keeps the albedo at or below 1, so anything above is the quadrature's error.
void cap_at_one(std::span<Float4> row) {
  for (Float4& entry : row) {
    const float excess = std::max(entry.x + entry.y, 1.0F);
    entry.x /= excess;
    entry.y /= excess;
  }
}

/// Puts the mean over the hemisphere behind a row of an AnisotropicTable, as a lookup interpolates the row.
void add_anisotropic_mean(Float4* row) {
  // The share of all azimuths that each of an entry's four stands for.
  constexpr double kShares[] = {0.1071, 0.2285, 0.3117, 0.3526};
  constexpr int kStepsPerColumn = 8;
  const auto around = [&](int column) {
    const auto [a, b, c, d] = row[column];
    return kShares[0] * a + kShares[1] * b + kShares[2] * c + kShares[3] * d;
  };
  double sum = 0;
  double total = 0;
  for (int step = 0; step < (AnisotropicTable::kColumns - 1) * kStepsPerColumn; ++step) {
    const double root_of_mu = (step + 0.5) / kStepsPerColumn;
    const int column = step / kStepsPerColumn;
    const double weight = root_of_mu * root_of_mu * root_of_mu;
    sum += weight * (around(column) + (around(column + 1) - around(column)) * (root_of_mu - column));
    total += weight;
  }
  row[AnisotropicTable::kColumns].x = static_cast<float>(sum / total);
}

}  // namespace

const AnisotropicTable& AlbedoTables::anisotropic(Isa isa) {
  if (anisotropic_) return *anisotropic_;
  anisotropic_ = std::make_unique<AnisotropicTable>();
  parallel_for(AnisotropicTable::kRows, [&](int row) {
    kernels<TableKernels>(isa).integrate_anisotropic_albedos(row, *anisotropic_);
    add_anisotropic_mean(anisotropic_->entries + row * AnisotropicTable::kPitch);
  });
  return *anisotropic_;
}

const FringeTable& AlbedoTables::fringes() {
  if (!fringes_) fill_fringe_table(*(fringes_ = std::make_unique<FringeTable>()));
  return *fringes_;
}

const AlbedoTable& AlbedoTables::get(Lobe lobe, const BrdfOptions& terms, Isa isa) {
  BrdfOptions variant;
  if (lobe == Lobe::microfacet) variant = terms;
  std::unique_ptr<AlbedoTable>& table = tables_[{lobe, variant.distribution, variant.masking, variant.fresnel,
                                                 variant.fresnel_angle, variant.denominator}];
  if (table) return *table;

  table = std::make_unique<AlbedoTable>();
  const bool conserves = lobe == Lobe::microfacet && variant.distribution == Distribution::ggx &&
                         variant.masking != Masking::off && variant.denominator;
  parallel_for(AlbedoTable::kRows, [&](int row) {
    kernels<TableKernels>(isa).integrate_albedo(lobe, variant, row, *table);
    const auto entries =
        std::span(table->entries).subspan(row * (AlbedoTable::kColumns + 1), AlbedoTable::kColumns + 1);
    if (conserves) cap_at_one(entries);
    add_means(entries);
  });
  return *table;
}

const AlbedoTable& AlbedoTables::get(const ShaderCode& code, const ShaderParameters& parameters) {
  auto known = custom_.find({&code, parameters});
  if (known == custom_.end()) {
    Custom made{};
    parallel_for(AlbedoTable::kRows, [&](int row) { code.integrate_albedo(parameters.data(), row, made.table); });
    known = custom_.emplace(std::pair(&code, parameters), made).first;
  }
  known->second.is_used = true;
  return known->second.table;
}

void AlbedoTables::forget_unused() {
  constexpr std::size_t kWorthKeeping = 8;
  if (custom_.size() > kWorthKeeping) std::erase_if(custom_, [](const auto& entry) { return !entry.second.is_used; });
  for (auto& [key, custom] : custom_) custom.is_used = false;
}

}  // namespace tessera
