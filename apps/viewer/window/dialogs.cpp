#include "viewer/window/dialogs.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <tessera/core/files.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>

#include "viewer/window/imgui_versions.hpp"
#include "viewer/window/widgets.hpp"

namespace tessera::viewer {
namespace {

namespace fs = std::filesystem;

constexpr ImGuiWindowFlags kCard =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize;

void place_card(ImVec2 at, ImVec2 anchor, float width) {
  ImGui::SetNextWindowPos(at, ImGuiCond_Always, anchor);
  ImGui::SetNextWindowSize({std::min(width, ImGui::GetIO().DisplaySize.x - scaled(24)), 0});
}

bool begin_dialog(const char* name, bool is_asked, float width) {
  if (is_asked) ImGui::OpenPopup(name);
  place_card({ImGui::GetIO().DisplaySize.x / 2, scaled(56)}, {0.5F, 0}, width);
  if (!ImGui::BeginPopup(name, kCard)) return false;
  if (ImGui::IsKeyPressed(imgui_key(SDLK_ESCAPE))) ImGui::CloseCurrentPopup();
  return true;
}

/// Folders first, and then the files that the viewer can use.
std::vector<std::string> list_folder(const fs::path& folder) {
  constexpr std::string_view kUsable[] = {".gltf", ".glb", ".obj", ".stl",  ".ply",  ".toml", ".hdr", ".exr",
                                          ".pfm",  ".png", ".jpg", ".jpeg", ".webp", ".tga",  ".bmp"};
  std::vector<std::string> names = {"../"};
  std::error_code unreadable;
  for (fs::directory_iterator entry(folder / ".", unreadable), end; entry != end; entry.increment(unreadable)) {
    const std::string name = entry->path().filename().string();
    if (name.starts_with('.')) continue;
    if (entry->is_directory(unreadable)) {
      names.push_back(name + "/");
    } else if (std::ranges::count(kUsable, extension_of(name)) > 0) {
      names.push_back(name);
    }
  }
  std::ranges::sort(names, {}, [](const std::string& name) { return (name.ends_with('/') ? "0" : "1") + name; });
  return names;
}

/// Over the top of the picture, which is still that of the last version that compiled.
void draw_shader_news(const Viewer& viewer, const Rect& area, ImGuiWindowFlags flags) {
  const auto shader = std::ranges::find_if(
      viewer.shaders(), [](const LiveShader& one) { return one.is_compiling || !one.error.empty(); });
  if (shader == viewer.shaders().end()) return;
  const std::string name = printable(shader->request.source.file.filename().string());
  const std::string title = shader->is_compiling ? "Compiling " + name : name + " cannot be used";
  const float width = shader->is_compiling ? ImGui::CalcTextSize(title.c_str()).x + scaled(28) : scaled(900);
  place_card({area.x + area.width / 2.0F, area.y + scaled(14)}, {0.5F, 0}, std::min(width, area.width - scaled(24)));
  ImGui::Begin("shader", nullptr, flags);
  label(title, shader->is_compiling ? kAmber : kRed);
  std::istringstream lines(shader->is_compiling ? "" : shader->error);
  for (std::string line; std::getline(lines, line);) {
    // The marks under a quoted line would need a font of one width.
    if (line.find_first_not_of(" |^~") != std::string::npos) paragraph(line, line.starts_with(' ') ? kDim : kText);
  }
  ImGui::End();
}

}  // namespace

void FileDialog::ask(Purpose purpose, const Viewer& viewer) {
  purpose_ = purpose;
  is_asked_ = true;
  listed_.reset();
  const std::string stem = short_name(viewer.document.source);
  name_ = purpose == Purpose::open ? "" : unused_file_name(stem, purpose == Purpose::save_scene ? ".toml" : ".png");
}

bool FileDialog::draw_folder() {
  const fs::path folder = fs::path(name_).parent_path();
  if (std::exchange(listed_, folder) != folder) {
    entries_ = list_folder(folder.empty() ? "." : folder);
    if (purpose_ == Purpose::open && folder.empty()) {
      const std::vector<std::string> builtins = builtin_scene_names();
      entries_.insert(entries_.begin(), builtins.begin(), builtins.end());
    }
  }
  bool is_chosen = false;
  ImGui::BeginChild("folder", {0, std::min(scaled(260), ImGui::GetIO().DisplaySize.y - scaled(210))});
  for (const std::string& entry : entries_) {
    const bool is_folder = entry.ends_with('/');
    ImGui::PushStyleColor(ImGuiCol_Text, packed(is_folder ? kBlue : kText));
    if (ImGui::Selectable(entry.c_str(), false, ImGuiSelectableFlags_DontClosePopups)) {
      const fs::path kept = is_folder && purpose_ != Purpose::open ? fs::path(name_).filename() : "";
      name_ = (is_folder ? fs::absolute(folder / entry / kept).lexically_normal() : folder / entry).string();
      is_chosen = !is_folder && purpose_ == Purpose::open;
    }
    ImGui::PopStyleColor();
  }
  ImGui::EndChild();
  return is_chosen;
}

void FileDialog::finish(Viewer& viewer) {
  switch (purpose_) {
    case Purpose::open: viewer.open_file(name_); break;
    case Purpose::save_picture: viewer.save_picture_as(name_); break;
    case Purpose::save_scene: viewer.save_scene_as(name_); break;
  }
  ImGui::CloseCurrentPopup();
}

void FileDialog::draw(Viewer& viewer) {
  if (!begin_dialog("file", std::exchange(is_asked_, false), scaled(520))) return;
  constexpr std::array kTitles = {"Open a model, a texture or an environment", "Save the picture as .png, .exr or .pfm",
                                  "Save a scene file"};
  heading(kTitles.at(static_cast<std::size_t>(purpose_)));
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  bool is_done = ImGui::InputTextWithHint("##name", "Type a file's name, or choose one", &name_,
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  is_done |= draw_folder();
  std::error_code unreadable;
  const bool replaces = purpose_ != Purpose::open && fs::is_regular_file(name_, unreadable);
  is_done |= button(purpose_ == Purpose::open ? "Open" : replaces ? "Replace" : "Save", "", true, scaled(90));
  ImGui::SameLine();
  if (button("Cancel", "", false, scaled(90))) ImGui::CloseCurrentPopup();
  if (replaces) {
    ImGui::SameLine();
    label("There is a file of that name.", kAmber);
  }
  if (is_done && !name_.empty()) finish(viewer);
  ImGui::EndPopup();
}

void draw_help(bool is_asked) {
  constexpr std::pair<const char*, const char*> kUses[] = {{"Drag", "Orbit"},
                                                           {"Shift+drag, middle drag", "Pan"},
                                                           {"Wheel", "Zoom"},
                                                           {"W A S D Q E, Ctrl+drag", "Fly, and look around"},
                                                           {"Right drag", "Move the light"},
                                                           {"Click, arrow keys", "Explain a pixel"},
                                                           {"Escape", "Back to the shaded picture"},
                                                           {"F, Home", "Frame the scene; its own camera"},
                                                           {"Space", "Play or pause"},
                                                           {"C, X", "Compare; change sides"},
                                                           {"1 to 6, Ctrl+F", "The panels; search the settings"},
                                                           {"Ctrl+click a slider", "Type a value"},
                                                           {"Ctrl+O, Ctrl+R", "Open; reload"},
                                                           {"Ctrl+P, Ctrl+S", "Save the picture; a scene file"},
                                                           {"Ctrl+C", "Copy the command line"},
                                                           {"Ctrl+Q", "Quit"}};
  if (!begin_dialog("help", is_asked, scaled(480))) return;
  heading("Mouse and keys");
  for (const auto& [keys, use] : kUses) {
    label(keys, kBlue);
    ImGui::SameLine(scaled(210));
    label(use);
  }
  ImGui::Separator();
  paragraph("Drop a model, a texture or an environment on the window to open it.", kDim);
  ImGui::EndPopup();
}

void draw_messages(Viewer& viewer, const Rect& area) {
  constexpr ImGuiWindowFlags kFlags = kCard | ImGuiWindowFlags_NoFocusOnAppearing;
  const float middle = area.x + area.width / 2.0F;
  if (const Loading* loading = viewer.loading()) {
    place_card({middle, area.y + area.height / 2.0F}, {0.5F, 0.5F}, scaled(320));
    ImGui::Begin("loading", nullptr, kFlags);
    const int step = loading->step;
    figure(fmt::format("{} {}", Loading::kSteps.at(step), loading->name),
           fmt::format("{:.1f} s", now() - loading->since));
    ImGui::ProgressBar((step + 0.5F) / Loading::kSteps.size(), {-1, scaled(6)}, "");
    ImGui::End();
  }
  draw_shader_news(viewer, area, kFlags);
  if (viewer.notice.text.empty()) return;
  const float width = ImGui::CalcTextSize(viewer.notice.text.c_str()).x + scaled(28);
  place_card({middle, area.y + area.height - scaled(14)}, {0.5F, 1},
             std::min({width, scaled(640), area.width - scaled(24)}));
  ImGui::Begin("notice", nullptr, kFlags);
  paragraph(viewer.notice.text, viewer.notice.is_error ? kRed : kText);
  if (viewer.notice.is_error && button("Dismiss", "")) viewer.notice = {};
  ImGui::End();
}

}  // namespace tessera::viewer
