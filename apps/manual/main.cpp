#include <tessera/core/files.hpp>

#include "common/terminal.hpp"
#include "manual/completion.hpp"
#include "manual/man_page.hpp"

int main() {
  using namespace tessera;
  return app::run_program([] {
    write_file("tessera.1", app::man_page());
    write_file("tessera.bash", app::bash_completion());
    write_file("tessera.zsh", app::zsh_completion());
    write_file("tessera.fish", app::fish_completion());
    return 0;
  });
}
