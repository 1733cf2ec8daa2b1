#include <algorithm>
#include <array>
#include <utility>

#include <tessera/core/text.hpp>
#include <tessera/scene/obj/mtl.hpp>
#include <tessera/scene/polygons/repairs.hpp>
#include <tessera/scene/polygons/statements.hpp>

namespace tessera::obj {
namespace {

using polygons::Repairs;
using polygons::Statements;
using polygons::to_number;
using polygons::unquoted;

constexpr std::array<std::string_view, 15> kNumberKeys = {"kd", "ks", "ke", "ns", "ni",  "d",     "tr",    "illum",
                                                          "pr", "pm", "ps", "pc", "pcr", "aniso", "anisor"};

struct MapKey {
  std::string_view key;
  Map map;
};

constexpr std::array<MapKey, 15> kMapKeys = {{
    {"map_kd", Map::base_color},
    {"map_ks", Map::specular_color},
    {"map_ke", Map::emissive},
    {"map_d", Map::alpha},
    {"map_pr", Map::roughness},
    {"map_pm", Map::metallic},
    {"map_ps", Map::sheen_color},
    {"map_pc", Map::clearcoat},
    {"map_pcr", Map::clearcoat_roughness},
    {"norm", Map::normal},
    {"map_kn", Map::normal},
    {"bump", Map::height},
    {"map_bump", Map::height},
    {"disp", Map::height},
    {"map_disp", Map::height},
}};

struct MapOption {
  std::string_view name;
  std::size_t most_numbers;  ///< 0 for an option that takes one word.
};

constexpr std::array<MapOption, 14> kMapOptions = {{{"-o", 3},
                                                    {"-s", 3},
                                                    {"-t", 3},
                                                    {"-mm", 2},
                                                    {"-bm", 1},
                                                    {"-boost", 1},
                                                    {"-texres", 0},
                                                    {"-clamp", 0},
                                                    {"-imfchan", 0},
                                                    {"-blendu", 0},
                                                    {"-blendv", 0},
                                                    {"-cc", 0},
                                                    {"-type", 0},
                                                    {"-colorspace", 0}}};

std::string_view first_word(std::string_view text) {
  return text.substr(0, std::ranges::find_if(text, polygons::is_blank) - text.begin());
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = first_word(text);
  text = polygons::trimmed(text.substr(word.size()));
  return word;
}

void apply_word_option(std::string_view option, const std::string& value, MapRequest& request) {
  if (option == "-clamp") request.sampler.wrap_u = request.sampler.wrap_v = value == "on" ? Wrap::clamp : Wrap::repeat;
  // "m" is the matte, which is alpha, and "l" the luminance.
  const std::size_t channel = value.size() == 1 ? std::string_view("rgbml").find(value) : std::string_view::npos;
  if (option == "-imfchan" && channel != std::string_view::npos) request.channel = static_cast<int>(channel);
}

/// Options may stand before and after the file's name, which may hold spaces.
MapRequest read_map(Statements& in, Repairs& repairs) {
  MapRequest request{.place = in.place()};
  std::map<std::string_view, std::array<double, 3>> numbers = {{"-o", {0, 0, 0}}, {"-s", {1, 1, 1}}, {"-bm", {1}}};
  std::string_view name;
  for (std::string_view text = in.rest(); !text.empty();) {
    const std::string_view word = take_word(text);
    const auto option = std::ranges::find(kMapOptions, lower_case(std::string(word)), &MapOption::name);
    if (option == kMapOptions.end()) {
      name = {name.empty() ? word.data() : name.data(), word.data() + word.size()};
      continue;
    }
    if (option->most_numbers == 0) apply_word_option(option->name, lower_case(std::string(take_word(text))), request);
    for (std::size_t i = 0; i < option->most_numbers; ++i) {
      const std::optional<double> number = to_number(first_word(text));
      if (!number && i == 0) {
        repairs.note("an option of a map lacks its number, so it is ignored", in);
        // What stands in its place goes too, unless that is the file's name or the next option.
        if (first_word(text) != text && !text.starts_with('-')) take_word(text);
      }
      if (!number) break;
      numbers[option->name].at(i) = *number;
      take_word(text);
    }
  }
  const std::array<double, 3> scale = numbers["-s"];
  const std::array<double, 3> offset = numbers["-o"];
  // The options speak of a v that runs up from the bottom.
  const double v_offset = std::clamp(1 - scale[1] - offset[1], -1e38, 1e38);
  request.transform = {{static_cast<float>(scale[0]), 0, static_cast<float>(offset[0])},
                       {0, static_cast<float>(scale[1]), static_cast<float>(v_offset)}};
  request.bump_multiplier = static_cast<float>(numbers["-bm"][0]);
  request.file = unquoted(name);
  return request;
}

/// Nothing for a colour given as a spectrum or in CIE XYZ, or for a key with no value.
std::optional<Float3> read_numbers(Statements& in, Repairs& repairs) {
  std::string first = lower_case(std::string(in.word()));
  if (first == "-halo") first = in.word();
  if (first.empty() || first == "spectral" || first == "xyz") return std::nullopt;
  const std::optional<double> x = to_number(first);
  const auto next_or_x = [&] {
    const std::string_view word = in.word();
    return word.empty() ? x : to_number(word);
  };
  const std::optional<double> y = next_or_x();
  const std::optional<double> z = next_or_x();
  if (x && y && z) return Float3{static_cast<float>(*x), static_cast<float>(*y), static_cast<float>(*z)};
  repairs.note("a value is not a finite number, so its statement is ignored", in);
  return std::nullopt;
}

}  // namespace

std::vector<MaterialEntry> parse_mtl(std::string_view text, std::string_view file, std::vector<std::string>& warnings) {
  Repairs repairs;
  std::vector<MaterialEntry> entries;
  for (Statements in(text, file); in.next();) {
    const std::string_view key = in.keyword();
    if (key == "newmtl") entries.push_back({.name = std::string(unquoted(in.rest()))});
    if (entries.empty()) continue;
    MaterialEntry& entry = entries.back();
    if (std::ranges::find(kNumberKeys, key) != kNumberKeys.end()) {
      if (const std::optional<Float3> numbers = read_numbers(in, repairs)) entry.numbers[std::string(key)] = *numbers;
    } else if (const auto known = std::ranges::find(kMapKeys, key, &MapKey::key); known != kMapKeys.end()) {
      MapRequest request = read_map(in, repairs);
      const bool yields_to_bump = key.ends_with("disp") && entry.maps.contains(Map::height);
      if (!request.file.empty() && !yields_to_bump) entry.maps[known->map] = std::move(request);
    }
  }
  repairs.report(warnings);
  return entries;
}

}  // namespace tessera::obj
