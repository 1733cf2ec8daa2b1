#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/renderer/settings/setting_text.hpp>
#include <tessera/renderer/settings_table.hpp>

/// Internal: how a row of the settings table reaches its part of `Settings`.
namespace tessera::detail {

class Field {
 public:
  virtual ~Field() = default;
  /// False, with nothing changed, if the form does not allow the text.
  virtual bool set(Settings& settings, std::string_view text, const SettingForm& form) const = 0;
  virtual std::string get(const Settings& settings, const SettingForm& form) const = 0;
  virtual bool is_valid(const Settings& settings, const SettingForm& form) const = 0;
};

/// One member of `Settings`, however deep.
template <class T>
class Member final : public Field {
 public:
  Member(T& (*write)(Settings&), const T& (*read)(const Settings&)) : write_(write), read_(read) {}

  bool set(Settings& settings, std::string_view text, const SettingForm& form) const override {
    const std::optional<T> value = ValueText<T>::parse(text, form);
    if (!value || !ValueText<T>::allows(*value, form)) return false;
    write_(settings) = *value;
    return true;
  }
  std::string get(const Settings& settings, const SettingForm& form) const override {
    return ValueText<T>::format(read_(settings), form);
  }
  bool is_valid(const Settings& settings, const SettingForm& form) const override {
    return ValueText<T>::allows(read_(settings), form);
  }

 private:
  T& (*write_)(Settings&);
  const T& (*read_)(const Settings&);
};

/// The lights of one type in `LightSettings::lights`.
class LightList final : public Field {
 public:
  explicit LightList(LightType type) : type_(type) {}

  bool set(Settings& settings, std::string_view text, const SettingForm& form) const override;
  std::string get(const Settings& settings, const SettingForm& form) const override;
  bool is_valid(const Settings& settings, const SettingForm& form) const override;

 private:
  LightType type_;
};

/// A number, or "auto" for `Settings::auto_exposure`.
class Exposure final : public Field {
 public:
  bool set(Settings& settings, std::string_view text, const SettingForm& form) const override;
  std::string get(const Settings& settings, const SettingForm& form) const override;
  bool is_valid(const Settings& settings, const SettingForm& form) const override;
};

/// Two lists in step.
struct SettingRows {
  std::vector<SettingInfo> infos;
  std::vector<std::unique_ptr<const Field>> fields;
};

SettingRows make_setting_rows();

}  // namespace tessera::detail
