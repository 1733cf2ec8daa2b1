#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/exact_double.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/obj/model.hpp>
#include <tessera/scene/obj/statements.hpp>

namespace tessera::obj {
namespace {

/// Marks the vertices without a colour, in a file where others have one.
constexpr Float4 kNoColor = {-1, -1, -1, -1};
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

/// Scanners and painting programs write sRGB, from 0 to 1 or as bytes.
void decode_colors(std::vector<Float4>& colors) {
  constexpr std::size_t kColorsPerTask = 16384;
  const bool bytes = std::ranges::any_of(colors, [](Float4 color) {
    return std::max({color.x, color.y, color.z}) >= 2;
  });
  const auto decode = [&](float value) {
    return static_cast<float>(exact::srgb_to_linear(std::clamp(value / (bytes ? 255.0 : 1.0), 0.0, 1.0)));
  };
  parallel_for(static_cast<int>((colors.size() + kColorsPerTask - 1) / kColorsPerTask), [&](int task) {
    for (std::size_t i = task * kColorsPerTask; i < std::min((task + 1) * kColorsPerTask, colors.size()); ++i) {
      Float4& color = colors[i];
      color = color == kNoColor ? Float4{1, 1, 1, 1} : Float4{decode(color.x), decode(color.y), decode(color.z), 1};
    }
  });
}

class Parser {
 public:
  Parser(std::string_view text, std::string_view file) : in_(text, file) { model_.file = printable(file); }

  Model parse() && {
    while (in_.next()) read_statement();
    check_range(highest_position_, model_.positions.size());
    check_range(highest_uv_, model_.uvs.size());
    check_range(highest_normal_, model_.normals.size());
    if (model_.parts.empty()) make_point_cloud();
    if (!model_.colors.empty()) model_.colors.resize(model_.positions.size(), kNoColor);
    decode_colors(model_.colors);
    return std::move(model_);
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
    std::array<float, 4> extras{};
    std::size_t count = 0;
    while (const std::optional<double> extra = in_.optional_number()) {
      if (count < extras.size()) extras.at(count++) = static_cast<float>(*extra);
    }
    if (count >= 3) {
      model_.colors.resize(model_.positions.size(), kNoColor);
      model_.colors.push_back({extras[0], extras[1], extras[2], 1});
    }
    model_.positions.push_back(position);
  }

  void read_uv() {
    const double u = in_.number();
    const double v = in_.optional_number().value_or(0);
    model_.uvs.push_back({static_cast<float>(u), static_cast<float>(1 - v)});
  }

  void read_normal() {
    const auto component = [&] { return static_cast<float>(in_.number()); };
    model_.normals.push_back({component(), component(), component()});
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
      in_.fail(fmt::format("{} has too few vertices{}", cited(in_.keyword()),
                           in_.is_unterminated() ? "; is the file cut off?" : ""));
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

  std::uint32_t resolve(std::int64_t index, std::size_t count_so_far, HighestIndex& highest) const {
    if (index == 0) return kAbsent;
    if (index > highest.index) highest = {highest.list, index, in_.line()};
    const std::int64_t place = index > 0 ? index - 1 : static_cast<std::int64_t>(count_so_far) + index;
    if (place < 0) {
      in_.fail(fmt::format("{} index {} is out of range: only {} come before it", highest.list, index, count_so_far));
    }
    return static_cast<std::uint32_t>(place);
  }

  void check_range(const HighestIndex& highest, std::size_t count) const {
    if (std::cmp_less_equal(highest.index, count)) return;
    throw DataError(fmt::format("{}:{}: {} index {} is out of range: the file has {}", model_.file, highest.line,
                                highest.list, highest.index, count));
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
      const bool at_gap = i < names.size() && is_blank(names[i]);
      const std::string ending =
          at_gap ? lower_case(name.substr(name.size() - std::min<std::size_t>(name.size(), 5))) : "";
      if (i == names.size() || ending.ends_with(".mtl") || ending == ".mtl\"") {
        model_.libraries.push_back({std::string(unquoted(trimmed(name))), in_.place()});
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

  Statements in_;
  Model model_;
  std::string object_;
  std::optional<Mention> material_;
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

Model parse_model(std::string_view text, std::string_view file) { return Parser(text, file).parse(); }

}  // namespace tessera::obj
