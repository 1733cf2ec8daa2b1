#include "web/binding/tessera_web.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <map>
#include <new>
#include <stdexcept>

#include <tessera/core/error.hpp>

#include "common/arguments.hpp"
#include "web/binding/call.hpp"

namespace tessera::web {
namespace {

/// It is ready beforehand, for there may be no room to write it.
constexpr const char* kOutOfMemory = R"({"error": {"kind": "memory", "message": "out of memory"}})";

std::array<Bytes, 3> argument_buffers;

Json dispatch(const Call& call) {
  static const std::map<std::string, Json (*)(const Call&)> calls = {{"catalogue", catalogue},
                                                                     {"open", open_scene},
                                                                     {"close", close_scene},
                                                                     {"render", render},
                                                                     {"explain", explain},
                                                                     {"camera", resolve_camera},
                                                                     {"resolve", resolve_settings},
                                                                     {"command", command_line},
                                                                     {"png", png_file},
                                                                     {"hash", hash},
                                                                     {"lessons", list_lessons},
                                                                     {"lesson", one_lesson},
                                                                     {"measure", measure_panel},
                                                                     {"plot", plot_panel},
                                                                     {"exercises", list_exercises},
                                                                     {"exercise", one_exercise},
                                                                     {"expected", expected_picture},
                                                                     {"grade", grade_step}};
  return calls.at(call.text("call"))(call);
}

Json failure(const char* kind, const std::exception& error) {
  return {{"error", {{"kind", kind}, {"message", error.what()}}}};
}

Json reply_to(const char* text, TesseraStep step) {
  try {
    const Json request = Json::parse(text);
    return {{"result", dispatch({request, std::span(argument_buffers).subspan(1), step})}};
  } catch (const FileError& error) {
    return failure("file", error);
  } catch (const LimitError& error) {
    return failure("limit", error);
  } catch (const SettingError& error) {
    return failure("setting", error);
  } catch (const app::UsageError& error) {
    return failure("usage", error);
  } catch (const Json::exception& error) {
    return failure("usage", error);
  } catch (const std::runtime_error& error) {
    return failure("data", error);
  }
}

}  // namespace

int Call::number(const char* key) const {
  return static_cast<int>(std::clamp<double>(request.at(key), INT_MIN, INT_MAX));
}

std::vector<SceneSetting> Call::flags() const {
  std::vector<SceneSetting> flags;
  for (const Json& flag : request.at("settings")) flags.push_back({flag.at(0), flag.at(1)});
  return flags;
}

Json flags_json(std::span<const SceneSetting> flags) {
  Json list = Json::array();
  for (const SceneSetting& flag : flags) list.push_back(Json::array({flag.name, flag.value}));
  return list;
}

}  // namespace tessera::web

void* tessera_buffer(std::size_t slot, std::size_t size) {
  try {
    tessera::Bytes& buffer = tessera::web::argument_buffers.at(slot);
    buffer.reserve(1);  // An empty one needs an address too.
    buffer.resize(size);
    return buffer.data();
  } catch (const std::exception&) {
    return nullptr;
  }
}

const char* tessera_call(const char* request, TesseraStep step) {
  using namespace tessera::web;
  static std::string reply;
  const char* result = kOutOfMemory;
  try {
    reply = reply_to(request, step).dump(-1, ' ', false, Json::error_handler_t::replace);
    result = reply.c_str();
  } catch (const std::bad_alloc&) {
  } catch (const std::length_error&) {  // A list that 32 bits cannot address.
  }
  argument_buffers = {};
  return result;
}
