#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/obj/parse_obj.hpp>
#include <tessera/scene/polygons/colors.hpp>
#include <tessera/scene/polygons/repairs.hpp>
#include <tessera/scene/polygons/statements.hpp>

namespace tessera::obj {
namespace {

using polygons::cited;
using polygons::Corner;
using polygons::kAbsent;
using polygons::kNoColor;
using polygons::Part;
using polygons::unquoted;

constexpr std::size_t kMaxSkipWarnings = 8;
/// Statements that change nothing in the picture.
constexpr std::array<std::string_view, 10> kHarmless = {"g",     "vp",       "vw",       "mg",         "lod",
                                                        "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj"};

/// A face may come before its vertices, so only the highest index into each list is checked, at the end.
struct HighestIndex {
  std::string_view list;
  std::int64_t index = 0;
  std::uint32_t line = 0;
};

class Parser {
 public:
  Parser(std::string_view text, std::string_view file) : in_(text, file) { model_.file = printable(file); }

  ObjFile parse() && {
    while (in_.next()) read_statement();
    if (std::cmp_greater(highest_position_.index, model_.positions.size())) {
      throw DataError(out_of_range(highest_position_, model_.positions.size()));
    }
    drop_stray_indices(&Corner::uv, highest_uv_, model_.uvs.size());
    drop_stray_indices(&Corner::normal, highest_normal_, model_.normals.size());
    repairs_.report(model_.warnings);
    if (model_.parts.empty()) make_point_cloud();
    if (!model_.colors.empty()) model_.colors.resize(model_.positions.size(), kNoColor);
    // Scanners and painting programs write colours from 0 to 1, or as bytes.
    polygons::decode_colors(model_.colors, polygons::brightest_channel(model_.colors) >= 2 ? 255 : 1);
    return {std::move(model_), std::move(libraries_)};
  }

 private:
  void read_statement() {
    const std::string_view keyword = in_.keyword();
    if (keyword == "v") return read_position();
    if (keyword == "f" || keyword == "fo") return read_face();
    if (keyword == "vt") return read_uv();
    if (keyword == "vn") return read_normal();
    if (keyword == "l") return read_line();
    if (keyword == "p") return read_points();
    if (keyword == "s") return read_smoothing_group();
    if (keyword == "mtllib") return read_libraries();
    if (keyword == "usemtl") return use_material();
    if (keyword == "o") return start_object();
    if (std::ranges::find(kHarmless, keyword) == kHarmless.end()) warn_of_skipping(keyword);
  }

  void warn_of_skipping(std::string_view keyword) {
    if (skipped_.size() < kMaxSkipWarnings && skipped_.emplace(keyword).second) {
      model_.warnings.push_back(fmt::format("{}: {} statements are not supported", in_.place(), cited(keyword)));
    }
  }

  /// x y z, then a weight that only curves use, or a colour, or both.
  void read_position() {
    const glm::dvec3 position{in_.number(), in_.number(), in_.number()};
    std::array<std::optional<double>, 3> color;
    std::size_t count = 0;
    for (std::string_view word = in_.word(); !word.empty() && count < color.size(); word = in_.word()) {
      color.at(count++) = polygons::to_number(word);
    }
    if (const auto [red, green, blue] = color; red && green && blue) {
      model_.colors.resize(model_.positions.size(), kNoColor);
      model_.colors.push_back({static_cast<float>(*red), static_cast<float>(*green), static_cast<float>(*blue), 1});
    } else if (count > 1) {
      repairs_.note(polygons::kBadColor, in_);
    }
    model_.positions.push_back(position);
  }

  /// The next number of a UV or a normal, if it is there and finite.
  std::optional<double> attribute() {
    const std::string_view word = in_.word();
    if (word.empty() && in_.is_unterminated()) in_.fail("the last line has too few numbers; is the file cut off?");
    return polygons::to_number(word);
  }

  void read_uv() {
    const std::optional<double> u = attribute();
    const std::string_view second = in_.word();
    const std::optional<double> v = second.empty() ? 0 : polygons::to_number(second);
    if (!u || !v) repairs_.note(polygons::kBadUv, in_);
    model_.uvs.push_back({static_cast<float>(u.value_or(0)), static_cast<float>(1 - v.value_or(0))});
  }

  void read_normal() {
    if (const auto [x, y, z] = std::array{attribute(), attribute(), attribute()}; x && y && z) {
      model_.normals.push_back({static_cast<float>(*x), static_cast<float>(*y), static_cast<float>(*z)});
    } else {
      repairs_.note(polygons::kBadNormal, in_);
      model_.normals.emplace_back();
    }
  }

  void read_face() {
    read_corners(2);
    if (corners_.size() == 2) {
      // Some exporters write a loose edge like this.
      if (in_.is_unterminated()) in_.fail("the last face has only 2 corners; is the file cut off?");
      return add_line();
    }
    Part& part = part_for(Topology::triangles, corners_.size() - 2);
    part.corners.insert(part.corners.end(), corners_.begin(), corners_.end());
    part.faces.push_back({static_cast<std::uint32_t>(corners_.size()), smoothing_group_, in_.line()});
  }

  void read_line() {
    read_corners(2);
    add_line();
  }

  void add_line() {
    Part& part = part_for(Topology::lines, corners_.size() - 1);
    for (std::size_t i = 1; i < corners_.size(); ++i)
      part.corners.insert(part.corners.end(), {corners_[i - 1], corners_[i]});
  }

  void read_points() {
    read_corners(1);
    Part& part = part_for(Topology::points, corners_.size());
    part.corners.insert(part.corners.end(), corners_.begin(), corners_.end());
  }

  void read_corners(std::size_t least) {
    corners_.clear();
    for (std::string_view word = in_.word(); !word.empty(); word = in_.word()) corners_.push_back(to_corner(word));
    if (corners_.size() < least) {
      in_.fail(fmt::format("{} has too few vertices{}", cited(in_.keyword()), in_.cut_off_hint()));
    }
  }

  /// v, v/vt, v//vn or v/vt/vn. Some exporters write 0 for a UV or normal that is absent.
  Corner to_corner(std::string_view word) {
    std::array<std::int64_t, 3> numbers{};
    const char* next = word.data();
    const char* const end = next + word.size();
    for (std::int64_t& number : numbers) {
      if (next != end && *next == '+') ++next;
      next = std::from_chars(next, end, number).ptr;
      if (next == end || *next != '/') break;
      ++next;
    }
    if (next != end || numbers[0] == 0) {
      in_.fail(fmt::format("{} is not v, v/vt, v//vn or v/vt/vn, with indices that count from 1", cited(word)));
    }
    return {resolve(numbers[0], model_.positions.size(), highest_position_),
            resolve(numbers[1], model_.uvs.size(), highest_uv_),
            resolve(numbers[2], model_.normals.size(), highest_normal_)};
  }

  std::uint32_t resolve(std::int64_t index, std::size_t count_so_far, HighestIndex& highest) {
    if (index == 0) return kAbsent;
    if (index > highest.index) highest = {highest.list, index, in_.line()};
    const std::int64_t place = index > 0 ? index - 1 : static_cast<std::int64_t>(count_so_far) + index;
    if (place >= 0) return static_cast<std::uint32_t>(std::min<std::int64_t>(place, kAbsent));
    if (&highest == &highest_position_) {
      in_.fail(fmt::format("vertex index {} is out of range: only {} come before it", index, count_so_far));
    }
    repairs_.note("a UV or normal index counts back past the first, so it is ignored", in_);
    return kAbsent;
  }

  std::string out_of_range(const HighestIndex& highest, std::size_t count) const {
    return fmt::format("{}:{}: {} index {} is out of range: the file has {}", model_.file, highest.line, highest.list,
                       highest.index, count);
  }

  /// Tools that strip a file's UVs or normals often leave their indices in the faces.
  void drop_stray_indices(std::uint32_t Corner::*index, const HighestIndex& highest, std::size_t count) {
    if (std::cmp_less_equal(highest.index, count)) return;
    model_.warnings.push_back(out_of_range(highest, count) + ", so such indices are ignored");
    for (Part& part : model_.parts) {
      for (Corner& corner : part.corners) {
        if (corner.*index >= count) corner.*index = kAbsent;
      }
    }
  }

  void read_smoothing_group() {
    const std::string name = lower_case(std::string(in_.word()));
    const auto next_number = static_cast<std::uint32_t>(smoothing_groups_.size() + 1);
    const bool off = name.empty() || name == "off" || name == "0";
    smoothing_group_ = off ? 0 : smoothing_groups_.try_emplace(name, next_number).first->second;
    model_.has_smoothing_groups = true;
  }

  /// Spaces both separate names and occur in them, so a name ends where ".mtl" does.
  void read_libraries() {
    const std::string_view names = in_.rest();
    std::string name;
    for (std::size_t i = 0; i <= names.size(); ++i) {
      const bool at_gap = i < names.size() && polygons::is_blank(names[i]);
      const std::string ending =
          at_gap ? lower_case(name.substr(name.size() - std::min<std::size_t>(name.size(), 5))) : "";
      if (i == names.size() || ending.ends_with(".mtl") || ending == ".mtl\"") {
        libraries_.push_back({std::string(unquoted(polygons::trimmed(name))), in_.place()});
        name.clear();
      } else if (!names.substr(i).starts_with("\\ ")) {
        name += names[i];
      }
    }
  }

  void use_material() {
    material_ = {std::string(unquoted(in_.rest())), in_.place()};
    current_part_.reset();
  }

  void start_object() {
    object_ = in_.rest();
    current_part_.reset();
  }

  Part& part_for(Topology topology, std::size_t new_elements) {
    elements_ += static_cast<std::int64_t>(new_elements);
    if (elements_ > kMaxTriangles) {
      throw LimitError(fmt::format("{}: the model is past the limit of {} triangles", in_.place(), kMaxTriangles));
    }
    if (!current_part_ || model_.parts[*current_part_].topology != topology) {
      const PartKey key = {object_, material_ ? std::optional(material_->name) : std::nullopt, topology};
      const auto [entry, is_new] = parts_.try_emplace(key, model_.parts.size());
      if (is_new) model_.parts.push_back({.object = object_, .material = material_, .topology = topology});
      current_part_ = entry->second;
    }
    return model_.parts[*current_part_];
  }

  void make_point_cloud() {
    if (model_.positions.empty()) throw DataError(fmt::format("{}: it holds no vertices", model_.file));
    if (in_.is_unterminated()) in_.fail("the file stops before any face, with no line end; is it cut off?");
    model_.warnings.push_back(fmt::format("{}: it holds no faces, so its vertices are drawn as points", model_.file));
    Part& part = part_for(Topology::points, model_.positions.size());
    for (std::uint32_t i = 0; i < model_.positions.size(); ++i) part.corners.push_back({.position = i});
  }

  using PartKey = std::tuple<std::string, std::optional<std::string>, Topology>;

  polygons::Statements in_;
  polygons::Repairs repairs_;
  polygons::Model model_;
  std::vector<polygons::Mention> libraries_;
  std::string object_;
  std::optional<polygons::Mention> material_;
  std::uint32_t smoothing_group_ = 0;
  std::optional<std::size_t> current_part_;
  std::map<PartKey, std::size_t> parts_;
  std::map<std::string, std::uint32_t> smoothing_groups_;
  std::set<std::string> skipped_;
  std::vector<Corner> corners_;
  std::int64_t elements_ = 0;
  HighestIndex highest_position_{"vertex"};
  HighestIndex highest_uv_{"UV"};
  HighestIndex highest_normal_{"normal"};
};

}  // namespace

ObjFile parse_obj(std::string_view text, std::string_view file) { return Parser(text, file).parse(); }

}  // namespace tessera::obj
