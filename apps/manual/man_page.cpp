#include "manual/man_page.hpp"

#include <fmt/format.h>

#include <tessera/renderer/version.hpp>

#include "cli/command.hpp"
#include "common/help.hpp"

namespace tessera::app {
namespace {

/// A line of plain text. The leading \& keeps a full stop or a quote from starting a request.
std::string roff(std::string_view text) {
  std::string line = "\\&";
  for (const char letter : text) {
    if (letter == '-' || letter == '\\') line += '\\';
    line += letter == '\\' ? 'e' : letter;
    if (letter == '|') line += "\\:";  // A long list of choices may break here.
  }
  return line + "\n";
}

std::string paragraph(const Option& option) { return ".TP\n.B " + roff(synopsis(option)) + roff(option.help); }

std::string commands_section() {
  std::string text = ".SH COMMANDS\n";
  for (const Command& command : all_commands()) {
    const Usage& usage = command.usage;
    text += ".SS " + roff(synopsis(usage) + (usage.takes_settings ? " [settings]" : "")) + roff(usage.summary);
    for (const Option& option : usage.options) text += paragraph(option);
  }
  return text;
}

std::string settings_section() {
  std::string text = ".SH SETTINGS\n" + roff("Write --name value or --name=value. Defaults are in brackets.");
  std::string_view title;
  for (const SettingInfo& setting : settings_table()) {
    if (title != group_title(setting.group)) {
      title = group_title(setting.group);
      text += ".SS " + roff(title);
    }
    text += paragraph(as_option(setting));
  }
  return text;
}

}  // namespace

std::string man_page() {
  return fmt::format(R"(.TH TESSERA 1 "" "Tessera {}" "User Commands"
.nh
.ad l
.SH NAME
tessera \- {}
.SH SYNOPSIS
.B tessera
.I COMMAND
[arguments] [options] [settings]
.br
.B tessera
[\fICOMMAND\fR]
.B \-\-help
.br
.B tessera \-\-version
.SH DESCRIPTION
{}{}{}.SH EXIT STATUS
0 when the command is done, 1 if it found a difference or a mistake, and 2 after an error.
.SH SEE ALSO
The pages in share/doc/tessera, under the prefix where Tessera is installed.
)",
                     kVersion, kTagline, roff(kSceneHelp), commands_section(), settings_section());
}

}  // namespace tessera::app
