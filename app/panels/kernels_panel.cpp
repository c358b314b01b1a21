#include "app/panels/kernels_panel.hpp"

#include <algorithm>

#include "app/files.hpp"
#include "app/session/documents.hpp"
#include "app/ui/widgets.hpp"
#include "app/user_kernels/loading.hpp"
#include "core/base/atomic_file.hpp"

namespace warplife::panels {
namespace {

namespace colour = ui::colour;

void copy_example(Session& session, const std::string& name) {
  choose_file(session,
              {"Save the example kernel", name, [name](Session& later, const std::string& path) {
                 write_atomically(path, embedded_file(app_files(), "assets/kernels/" + name));
                 watch_kernel(later, path);
               }});
}

void describe_file(const Session& session, const KernelFile& file) {
  const std::string name = kernel_name(file.path);
  const std::vector<EngineStatus>& engines = session.status->engines;
  const auto row =
      std::ranges::find_if(engines, [&](const auto& one) { return one.info->name == name; });

  ImGui::Separator();
  ui::text(name, colour::text, ui::Font::bold);
  ui::tooltip(file.path);
  if (file.loading) {
    ui::aside("compiling and trying it");
  } else if (file.problem.empty()) {
    ui::aside("version " + std::to_string(file.versions) + " is in the engine list",
              colour::accent);
  } else {
    ui::aside(file.versions > 0 ? "the last good version stays in use" : "not loaded",
              colour::warning);
  }
  if (!file.problem.empty()) ui::paragraph(file.problem, colour::error, ui::Font::code);
  if (row != engines.end() && row->wrong) ui::paragraph("Wrong: " + *row->wrong, colour::error);
}

}  // namespace

void kernels_panel(Session& session) {
  static const std::optional<std::string> unavailable = gpu::user_kernels_unavailable();
  ui::paragraph(
      "Drop a .cu file on the window, or start from an example. Each time you save it, it is "
      "compiled, tried in a separate process, checked and timed beside the other engines.",
      colour::muted);
  if (unavailable) ui::paragraph("This is off: " + *unavailable + ".", colour::warning);
  {
    const ui::DisabledIf disabled(unavailable.has_value());
    if (ui::primary_button("New from the starter")) copy_example(session, "starter.cu");
    ImGui::SameLine();
    if (ImGui::Button("New with shared memory")) copy_example(session, "shared_tile.cu");
    ImGui::SameLine();
    if (ImGui::Button("Open")) choose_file(session, {"Open a kernel", "", watch_kernel});
  }
  for (const KernelFile& file : session.kernels) describe_file(session, file);
}

}  // namespace warplife::panels
