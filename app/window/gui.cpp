#include "app/window/gui.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <utility>

#include "app/ui/fonts.hpp"
#include "app/ui/theme.hpp"
#include "app/ui/unicode.hpp"
#include "app/window/keys.hpp"
#include "core/base/error.hpp"

namespace warplife {
namespace {

// For the rest of this frame only.
void pretend_control(bool down) {
  ImGuiIO& io = ImGui::GetIO();
  io.KeyCtrl = down;
#if IMGUI_VERSION_NUM < 18800
  io.KeyMods = ImGui::GetMergedKeyModFlags();  // A field asserts that the two agree.
#endif
}

// These backends ask which modifiers are down now, and a quick Ctrl+A may be over by then.
void restore_modifiers([[maybe_unused]] int modifiers) {
#if IMGUI_VERSION_NUM >= 18900
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, (modifiers & GLFW_MOD_CONTROL) != 0);
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, (modifiers & GLFW_MOD_SHIFT) != 0);
#endif
}

// Closes an open menu with its submenus, a list or a popup. A question takes Esc as its answer.
bool escape_closes_popup(const Event& event) {
  const auto* key = std::get_if<event::Key>(&event);
  if (key == nullptr || key->chord != "Esc") return false;
  if (ImGui::GetCurrentContext()->OpenPopupStack.empty()) return false;
  if (ImGui::GetTopMostPopupModal() != nullptr) return false;
  ImGui::ClosePopupToLevel(0, /*restore_focus_to_window_under_popup=*/true);
  return true;
}

void reload_fonts() {
  ui::load_fonts();
#if IMGUI_VERSION_NUM < 19200
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

}  // namespace

Gui::Gui(GLFWwindow* window, float scale) : window_(window), scale_(scale) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigWindowsMoveFromTitleBarOnly = true;
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;  // take_events does that.
#endif
  ui::apply_theme(scale);
  ImGui_ImplGlfw_InitForOpenGL(window, /*install_callbacks=*/false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  intercept_pastes();
}

void Gui::intercept_pastes() {
  ImGui::GetIO().UserData = this;
  const auto request = [](auto*) -> const char* {
    Gui& gui = *static_cast<Gui*>(ImGui::GetIO().UserData);
    gui.paste_requested_ = true;
    gui.pasting_field_ = ImGui::GetActiveID();
    return nullptr;
  };
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = request;
#else
  ImGui::GetIO().GetClipboardTextFn = request;
#endif
}

bool Gui::take_paste_request() { return std::exchange(paste_requested_, false); }

void Gui::paste(const std::string& text) {
  constexpr size_t longest = 4096;  // As for a path.
  if (text.size() > longest) throw Error("The clipboard's text is too long for this field.");
  if (ImGui::GetActiveID() == pasting_field_) pasted_ = ui::legible(text);
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

std::vector<Event> Gui::take_events(std::deque<Event>& queue, Intake intake) {
  if (frames_between_fields_ > 0) {
    --frames_between_fields_;
    intake = {.ready = false};
  }
  intake.ready = intake.ready && pasted_.empty();
  intake.typing = ImGui::GetIO().WantTextInput;
  // A field that has just been left would swallow one more key.
  if (intake.typing && ImGui::GetActiveID() == 0) intake.ready = false;
  intake.dragging = buttons_ != 0;
  // A field is active a frame before it asks for the keys.
  if (!pasted_.empty() || ImGui::GetActiveID() != 0) intake.instant = nullptr;
  std::vector<Event> taken = take_frame_events(queue, std::move(intake));
  std::erase_if(taken, escape_closes_popup);
  for (const Event& event : taken) feed(event);
  return taken;
}

void Gui::feed(const Event& event) {
  if (const auto* key = std::get_if<event::Key>(&event)) feed_key(*key);
  if (const auto* click = std::get_if<event::Click>(&event)) {
    const unsigned bit = 1U << static_cast<int>(click->button);
    buttons_ = click->pressed ? buttons_ | bit : buttons_ & ~bit;
    // A click in a panel may hand the keyboard to a field, which takes as long as Tab does.
    if (!click->pressed && ImGui::GetIO().WantCaptureMouse) frames_between_fields_ = 3;
  }
  if (const auto* character = std::get_if<event::Character>(&event)) {
    ImGui::GetIO().AddInputCharacter(character->code_point);
  }
  if (const auto* move = std::get_if<event::Move>(&event)) pointer_ = move->pixel;
  if (const auto* crossing = std::get_if<event::Crossing>(&event)) {
    if (!crossing->entered && buttons_ == 0) pointer_.reset();
  }
  if (const auto* scroll = std::get_if<event::Scroll>(&event)) {
    ImGui_ImplGlfw_ScrollCallback(window_, scroll->steps.x, scroll->steps.y);
  }
}

void Gui::feed_key(const event::Key& key) {
  const bool modifier = is_modifier(key);
  // Outside a text field the keys are ours: ImGui would take Tab to enter one.
  if (!ImGui::GetIO().WantTextInput && !modifier && key.action != GLFW_RELEASE) return;
  if (key.key == GLFW_KEY_TAB && key.action != GLFW_RELEASE) frames_between_fields_ = 2;
  // From ImGui 1.87 on, the backend allows for the layout itself.
  const int code = IMGUI_VERSION_NUM < 18700 ? key_as_printed(key.key, key.scancode) : key.key;
  ImGui_ImplGlfw_KeyCallback(window_, code, key.scancode, key.action, key.modifiers);
  if (!modifier && key.action != GLFW_RELEASE) restore_modifiers(key.modifiers);
}

void Gui::begin_frame(Size framebuffer) {
  ImGui_ImplOpenGL3_NewFrame();
  if (ui::fonts_outdated()) reload_fonts();
  ImGui_ImplGlfw_NewFrame();

  // The backend has just polled the present state, in window units; ours is that of the events.
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = ImVec2(framebuffer.width, framebuffer.height);
  io.DisplayFramebufferScale = {1, 1};
  const ImVec2 pointer = pointer_ ? ImVec2(pointer_->x, pointer_->y) : ImVec2(-FLT_MAX, -FLT_MAX);
#if IMGUI_VERSION_NUM >= 18700
  io.AddMousePosEvent(pointer.x, pointer.y);
  for (int button = 0; button < 3; ++button) {
    io.AddMouseButtonEvent(button, (buttons_ >> button & 1) != 0);
  }
#else
  io.MousePos = pointer;
  for (int button = 0; button < 3; ++button) io.MouseDown[button] = (buttons_ >> button & 1) != 0;
#endif
  io.AddInputCharactersUTF8(pasted_.c_str());
  ImGui::NewFrame();
  // A field takes no characters while Ctrl is down, as it may still be from Ctrl+V.
  control_hidden_ = !std::exchange(pasted_, {}).empty() && io.KeyCtrl;
  if (control_hidden_) pretend_control(false);
}

void Gui::draw() {
  if (control_hidden_) pretend_control(true);
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace warplife
