#include <cstdint>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/polygons/repairs.hpp>
#include <tessera/scene/polygons/statements.hpp>
#include <tessera/scene/polygons/triangulation.hpp>
#include <tessera/scene/stl/solids.hpp>

namespace tessera::stl {
namespace {

class TextParser {
 public:
  TextParser(std::string_view text, const std::string& file) : in_(text, file, polygons::Backslash::is_plain) {}

  std::vector<Solid> parse(std::vector<std::string>& warnings) && {
    while (in_.next()) {
      // Some writers put a whole facet on a line.
      for (std::string word(in_.keyword()); !word.empty(); word = lower_case(std::string(in_.word()))) read(word);
    }
    if (is_in_facet_) in_.fail("the file ends inside a facet; is it cut off?");
    if (is_in_solid_) repairs_.note("the file ends without 'endsolid', so it may be cut off", in_);
    repairs_.report(warnings);
    return std::move(solids_);
  }

 private:
  void read(std::string_view word) {
    if (word == "vertex") return read_vertex();
    if (word == "facet") return start_facet();
    if (word == "normal") return read_normal();
    if (word == "endloop" || word == "endfacet") return end_facet();
    if (word == "solid") return start_solid(in_.rest());
    if (word == "endsolid") return end_solid();
    if (word == "end") return read(word_after_end());
    if (word == "color") return skip_color();
    if (word == "outer" || word == "loop") return;
    in_.fail(fmt::format("{} is not a word of STL{}", polygons::cited(word), in_.cut_off_hint()));
  }

  /// "end loop" is "endloop".
  std::string word_after_end() {
    const std::string word = lower_case(std::string(in_.word()));
    if (word.empty()) in_.fail(fmt::format("'end' does not say of what{}", in_.cut_off_hint()));
    return "end" + word;
  }

  void skip_color() {
    repairs_.note("'color' is no part of STL, so it is ignored", in_);
    in_.rest();
  }

  void start_solid(std::string_view name) {
    end_facet();
    if (std::ssize(solids_) == kMaxNodes) {
      throw LimitError(fmt::format("{}: the model is past the limit of {} solids", in_.place(), kMaxNodes));
    }
    solids_.push_back({.name = std::string(name)});
    is_in_solid_ = true;
  }

  void end_solid() {
    end_facet();
    in_.rest();
    is_in_solid_ = false;
  }

  void start_facet() {
    end_facet();
    if (!is_in_solid_) start_solid("");
    is_in_facet_ = true;
    has_normal_ = false;
  }

  void read_normal() {
    has_normal_ = true;
    for (int axis = 0; axis < 3; ++axis) {
      if (!polygons::to_number(in_.word())) has_normal_ = false;
    }
  }

  void read_vertex() {
    if (!is_in_facet_) in_.fail("a vertex stands outside any facet");
    if (outline_.empty() && !has_normal_) repairs_.note(polygons::kBadNormal, in_);
    const glm::dvec3 position{in_.number(), in_.number(), in_.number()};
    outline_.push_back(position);
  }

  void end_facet() {
    if (!std::exchange(is_in_facet_, false)) return;
    if (outline_.size() < 3) in_.fail(fmt::format("a facet has only {} vertices", outline_.size()));
    triangle_count_ += std::ssize(outline_) - 2;
    if (triangle_count_ > kMaxTriangles) {
      throw LimitError(fmt::format("{}: the model is past the limit of {} triangles", in_.place(), kMaxTriangles));
    }
    if (outline_.size() == 3) {
      triangles_ = {0, 1, 2};
    } else if (!polygons::triangulate(outline_, triangles_)) {
      throw LimitError(fmt::format("{}: this facet of {} corners is too intricate; export it as triangles", in_.place(),
                                   outline_.size()));
    }
    for (const std::uint32_t corner : triangles_) solids_.back().corners.push_back(outline_[corner]);
    outline_.clear();
  }

  polygons::Statements in_;
  polygons::Repairs repairs_;
  std::vector<Solid> solids_;
  std::vector<glm::dvec3> outline_;
  std::vector<std::uint32_t> triangles_;
  std::int64_t triangle_count_ = 0;
  bool is_in_solid_ = false;
  bool is_in_facet_ = false;
  bool has_normal_ = false;
};

}  // namespace

std::vector<Solid> parse_text(std::string_view text, const std::string& file, std::vector<std::string>& warnings) {
  return TextParser(polygons::without_padding(text), file).parse(warnings);
}

}  // namespace tessera::stl
