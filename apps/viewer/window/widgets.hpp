#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "viewer/window/screen_image.hpp"
#include "viewer/window/theme.hpp"

namespace tessera::viewer {

/// Starts a fixed part of the window. `ImGui::End` ends it.
void begin_area(const char* name, const Rect& area, ImGuiWindowFlags flags = 0);

void label(std::string_view text, Rgba8 color = kText);
void paragraph(std::string_view text, Rgba8 color = kText);
void heading(std::string_view text, Rgba8 color = kText);
/// A small title over a rule.
void section(std::string_view title);
/// Shows `text` while the mouse rests on the last item.
void tooltip(std::string_view text);
/// A name on the left, and its value on the right.
void figure(std::string_view name, std::string_view value);

bool button(const char* text, std::string_view help, bool selected = false, float width = 0);
/// Buttons side by side that share `width`. Returns the one that was clicked.
std::optional<int> segments(const std::vector<std::string>& names, int selected, float width);
/// A list that drops down. With no `current` to show, it is only an arrow.
std::optional<int> drop_down(const std::vector<std::string>& names, const char* current);
/// Returns the text once it is entered, or the field is left.
std::optional<std::string> text_field(const std::string& text, const char* hint);
/// A swatch that opens a picker. The colour is linear, and is shown as sRGB.
bool color_swatch(Float3& linear);

/// Starts the row of a knob: its name, and a mark if it is off its default. The knob takes the rest of the row.
/// Returns whether the mark was clicked, which asks for the default.
bool knob_label(const std::string& name, bool is_changed, std::string_view help);

/// The image must live until the frame ends. It is shown pixel for pixel.
void draw_image(const ScreenImage& image, ImVec2 corner);
void image_item(const ScreenImage& image);

}  // namespace tessera::viewer
