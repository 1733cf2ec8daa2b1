#include <cmath>

#include <fmt/format.h>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/io/hex_color.hpp>
#include <tessera/core/io/parse_number.hpp>
#include <tessera/renderer/settings/setting_text.hpp>

namespace tessera::detail {
namespace {

constexpr double kMaxCoordinate = 1e30;
constexpr double kMaxIntensity = 1e20;

std::string_view trim(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

template <class Number>
bool read_number(std::string_view text, Number& number) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return parse_number(text, number);
}

/// Reads a list into the first of `numbers`, and returns how many it held: 0 if it is too long or not all numbers.
template <class... Numbers>
std::size_t read_list(std::string_view text, char separator, Numbers&... numbers) {
  const std::vector<std::string_view> parts = split(text, separator);
  std::size_t next = 0;
  const bool all_read = ((next == parts.size() || read_number(parts[next++], numbers)) && ...);
  return all_read && next == parts.size() ? next : 0;
}

/// False for NaN. A float may sit on the float nearest to an end.
template <class... Numbers>
bool within(double min, double max, Numbers... numbers) {
  return ((numbers >= static_cast<Numbers>(min) && numbers <= static_cast<Numbers>(max)) && ...);
}

bool is_choice(std::string_view text, const SettingForm& form) {
  return std::find(form.choices.begin(), form.choices.end(), text) != form.choices.end();
}

// For each type: `read` its text, `write` it, and whether it `fits` a form.

bool read(std::string_view text, bool& value) {
  value = text == "on";
  return value || text == "off";
}
std::string write(bool value) { return value ? "on" : "off"; }
bool fits(bool /*value*/, const SettingForm& /*form*/) { return true; }

template <class T>
concept Number = std::is_arithmetic_v<T>;

bool read(std::string_view text, Number auto& value) { return read_number(trim(text), value); }
std::string write(Number auto value) { return fmt::to_string(value); }
bool fits(Number auto value, const SettingForm& form) {
  return form.type == SettingType::choice ? is_choice(write(value), form) : within(form.min, form.max, value);
}

bool read(std::string_view text, std::string& value) {
  value = text;
  return true;
}
std::string write(const std::string& value) { return value; }
bool fits(const std::string& value, const SettingForm& form) {
  return form.type != SettingType::choice || value.empty() || is_choice(value, form);
}

bool read(std::string_view text, Vec2<int>& size) { return read_list(text, 'x', size.x, size.y) == 2; }
std::string write(Vec2<int> size) { return fmt::format("{}x{}", size.x, size.y); }
bool fits(Vec2<int> size, const SettingForm& form) { return within(form.min, form.max, size.x, size.y); }

bool read(std::string_view text, Rect& r) { return read_list(text, ',', r.x, r.y, r.width, r.height) == 4; }
std::string write(Rect r) { return fmt::format("{},{},{},{}", r.x, r.y, r.width, r.height); }
bool fits(Rect r, const SettingForm& form) { return within(form.min, form.max, r.x, r.y, r.width, r.height); }

bool read(std::string_view text, glm::dvec2& v) {
  v.y = 0;
  return read_list(text, ',', v.x, v.y) > 0;
}
std::string write(glm::dvec2 v) { return fmt::format("{},{}", v.x, v.y); }
bool fits(glm::dvec2 v, const SettingForm& form) { return within(form.min, form.max, v.x, v.y); }

bool read(std::string_view text, glm::dvec3& v) { return read_list(text, ',', v.x, v.y, v.z) == 3; }
std::string write(glm::dvec3 v) { return fmt::format("{},{},{}", v.x, v.y, v.z); }
bool fits(glm::dvec3 v, const SettingForm& form) { return within(form.min, form.max, v.x, v.y, v.z); }

bool read(std::string_view text, Float3& color) {
  if (const std::optional<Float3> decoded = parse_hex_color(trim(text))) {
    color = *decoded;
    return true;
  }
  const std::size_t count = read_list(text, ',', color.x, color.y, color.z);
  if (count == 1) color.z = color.y = color.x;
  return count == 1 || count == 3;
}
std::string write(Float3 color) { return fmt::format("{},{},{}", color.x, color.y, color.z); }
bool fits(Float3 color, const SettingForm& form) { return within(form.min, form.max, color.x, color.y, color.z); }

bool read(std::string_view text, Hemisphere& colors) {
  const std::vector<std::string_view> parts = split(text, ':');
  return parts.size() == 2 && read(parts[0], colors.sky) && read(parts[1], colors.ground);
}
std::string write(Hemisphere colors) { return write(colors.sky) + ":" + write(colors.ground); }
bool fits(Hemisphere colors, const SettingForm& form) { return fits(colors.sky, form) && fits(colors.ground, form); }

bool read(std::string_view text, Background& background) {
  if (text == "backdrop") {
    background.kind = BackgroundKind::backdrop;
  } else if (text == "env") {
    background.kind = BackgroundKind::environment;
  } else if (text == "transparent") {
    background.kind = BackgroundKind::transparent;
  } else if (text == "white") {
    background = {BackgroundKind::paper, {1, 1, 1}};
  } else {
    background.kind = trim(text).starts_with('#') ? BackgroundKind::paper : BackgroundKind::color;
    return read(text, background.color);
  }
  return true;
}
std::string write(const Background& background) {
  switch (background.kind) {
    case BackgroundKind::backdrop: return "backdrop";
    case BackgroundKind::environment: return "env";
    case BackgroundKind::transparent: return "transparent";
    case BackgroundKind::paper:
      return background.color == Float3{1, 1, 1} ? "white" : format_hex_color(background.color);
    default: return write(background.color);
  }
}
bool fits(const Background& background, const SettingForm& form) {
  const Float3 color = background.color;
  return background.kind == BackgroundKind::paper ? within(0, 1, color.x, color.y, color.z) : fits(color, form);
}

/// A sun is given by the way towards it. Unlike a minus sign, this leaves no negative zero.
glm::dvec3 reversed(glm::dvec3 direction) { return glm::dvec3(0) - direction; }

bool read_light_numbers(std::string_view text, Light& light) {
  glm::dvec3& at = light.position;
  glm::dvec3& along = light.direction;
  if (light.type == LightType::point) return read_list(text, ',', at.x, at.y, at.z, light.intensity, light.range) >= 4;
  if (light.type == LightType::spot) {
    return read_list(text, ',', at.x, at.y, at.z, along.x, along.y, along.z, light.intensity, light.range) >= 7;
  }
  light.intensity = static_cast<float>(exact::kPi);
  const std::size_t count = read_list(text, ',', along.x, along.y, along.z, light.intensity);
  along = reversed(along);
  return count >= 3;
}

bool read_light_option(std::string_view text, Light& light) {
  const std::vector<std::string_view> pair = split(text, '=');
  if (pair.size() != 2) return false;
  if (pair[0] == "color") return read(pair[1], light.color);
  if (pair[0] == "shadow") return read(pair[1], light.casts_shadow);
  return pair[0] == "cone" && light.type == LightType::spot &&
         read_list(pair[1], ',', light.inner_angle, light.outer_angle) == 2;
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(trim(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

template <class T>
std::optional<T> ValueText<T>::parse(std::string_view text, const SettingForm& /*form*/) {
  T value{};
  if (!read(text, value)) return std::nullopt;
  return value;
}

template <class T>
std::string ValueText<T>::format(const T& value, const SettingForm& /*form*/) {
  return write(value);
}

template <class T>
bool ValueText<T>::allows(const T& value, const SettingForm& form) {
  return fits(value, form);
}

template struct ValueText<bool>;
template struct ValueText<int>;
template struct ValueText<float>;
template struct ValueText<double>;
template struct ValueText<std::string>;
template struct ValueText<Vec2<int>>;
template struct ValueText<Rect>;
template struct ValueText<glm::dvec2>;
template struct ValueText<glm::dvec3>;
template struct ValueText<Float3>;
template struct ValueText<Hemisphere>;
template struct ValueText<Background>;

std::optional<Light> parse_light(std::string_view text, LightType type) {
  const std::vector<std::string_view> parts = split(text, ':');
  Light light{.type = type};
  if (!read_light_numbers(parts[0], light)) return std::nullopt;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    if (!read_light_option(parts[i], light)) return std::nullopt;
  }
  return light;
}

std::string format_light(const Light& light) {
  const Light usual;
  const bool is_sun = light.type == LightType::directional;
  const bool is_spot = light.type == LightType::spot;
  std::string text = write(is_sun ? reversed(light.direction) : light.position);
  if (is_spot) text += "," + write(light.direction);
  text += "," + write(light.intensity);
  if (!is_sun && light.range != 0) text += "," + write(light.range);
  if (is_spot && (light.inner_angle != usual.inner_angle || light.outer_angle != usual.outer_angle)) {
    text += fmt::format(":cone={},{}", light.inner_angle, light.outer_angle);
  }
  if (light.color != usual.color) text += ":color=" + write(light.color);
  if (!light.casts_shadow) text += ":shadow=off";
  return text;
}

bool is_valid_light(const Light& light) {
  const glm::dvec3 at = light.position;
  const glm::dvec3 along = light.direction;
  const bool has_direction = along.x * along.x + along.y * along.y + along.z * along.z > 0;
  return within(-kMaxCoordinate, kMaxCoordinate, at.x, at.y, at.z, along.x, along.y, along.z) &&
         within(0, kMaxIntensity, light.intensity, light.color.x, light.color.y, light.color.z) &&
         within(0, kMaxCoordinate, light.range) && within(0, 90, light.inner_angle, light.outer_angle) &&
         light.inner_angle <= light.outer_angle && light.outer_angle > 0 &&
         (has_direction || light.type == LightType::point);
}

}  // namespace tessera::detail
