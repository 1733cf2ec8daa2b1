#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <tessera/renderer/settings_table.hpp>

/// Internal: each type of value in `Settings` as text.
namespace tessera::detail {

inline constexpr std::string_view kAuto = "auto";

/// The parts between separators, without the spaces around them.
std::vector<std::string_view> split(std::string_view text, char separator);

/// setting_text.cpp instantiates this for each type.
template <class T>
struct ValueText {
  /// Nothing if the text has the wrong shape. Ranges are left to `allows`.
  static std::optional<T> parse(std::string_view text, const SettingForm& form);
  /// The shortest text that parses to the same bits.
  static std::string format(const T& value, const SettingForm& form);
  static bool allows(const T& value, const SettingForm& form);
};

/// The form lists an enumeration's words in the order of its values.
template <class T>
requires std::is_enum_v<T>
struct ValueText<T> {
  static std::optional<T> parse(std::string_view text, const SettingForm& form) {
    const auto word = std::find(form.choices.begin(), form.choices.end(), text);
    if (word == form.choices.end()) return std::nullopt;
    return static_cast<T>(word - form.choices.begin());
  }
  static std::string format(T value, const SettingForm& form) {
    const auto index = static_cast<std::size_t>(value);
    return allows(value, form) ? form.choices[index] : std::to_string(index);
  }
  static bool allows(T value, const SettingForm& form) { return static_cast<std::size_t>(value) < form.choices.size(); }
};

template <class T>
struct ValueText<std::optional<T>> {
  static std::optional<std::optional<T>> parse(std::string_view text, const SettingForm& form) {
    if (text == kAuto) return std::make_optional(std::optional<T>());
    const std::optional<T> value = ValueText<T>::parse(text, form);
    if (!value) return std::nullopt;
    return std::make_optional(value);
  }
  static std::string format(const std::optional<T>& value, const SettingForm& form) {
    return value ? ValueText<T>::format(*value, form) : std::string(kAuto);
  }
  static bool allows(const std::optional<T>& value, const SettingForm& form) {
    return !value || ValueText<T>::allows(*value, form);
  }
};

std::optional<Light> parse_light(std::string_view text, LightType type);
std::string format_light(const Light& light);
bool is_valid_light(const Light& light);

}  // namespace tessera::detail
