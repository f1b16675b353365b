#include "host/menu/gui.h"

#include "host/key_names.h"
#include "host/window.h"
#include "ui/font.h"

#include <imgui.h>
#include <imgui_internal.h>
#include <sstream>

namespace tickyard {
namespace {

struct KeyPair {
    SDL_Keycode code;
    ImGuiKey key;
    /// It moves round the interface, rather than only editing text.
    bool navigates;
};

constexpr std::array<KeyPair, 20> keys{{
    {SDLK_TAB, ImGuiKey_Tab, true},
    {SDLK_LEFT, ImGuiKey_LeftArrow, true},
    {SDLK_RIGHT, ImGuiKey_RightArrow, true},
    {SDLK_UP, ImGuiKey_UpArrow, true},
    {SDLK_DOWN, ImGuiKey_DownArrow, true},
    {SDLK_SPACE, ImGuiKey_Space, true},
    {SDLK_RETURN, ImGuiKey_Enter, true},
    {SDLK_KP_ENTER, ImGuiKey_Enter, true},
    {SDLK_HOME, ImGuiKey_Home, true},
    {SDLK_END, ImGuiKey_End, true},
    {SDLK_ESCAPE, ImGuiKey_Escape, false},
    {SDLK_BACKSPACE, ImGuiKey_Backspace, false},
    {SDLK_DELETE, ImGuiKey_Delete, false},
    {SDLK_INSERT, ImGuiKey_Insert, false},
    {SDLK_a, ImGuiKey_A, false},
    {SDLK_c, ImGuiKey_C, false},
    {SDLK_v, ImGuiKey_V, false},
    {SDLK_x, ImGuiKey_X, false},
    {SDLK_y, ImGuiKey_Y, false},
    {SDLK_z, ImGuiKey_Z, false},
}};

constexpr std::array pad_inputs{ImGuiKey_GamepadFaceDown, ImGuiKey_GamepadFaceRight, ImGuiKey_GamepadDpadUp,
                                ImGuiKey_GamepadDpadDown, ImGuiKey_GamepadDpadLeft,  ImGuiKey_GamepadDpadRight};

constexpr std::array pad_buttons{Button::cross,    Button::circle,   Button::pad_up,
                                 Button::pad_down, Button::pad_left, Button::pad_right};

constexpr float font_size = 16;

void set_sizes(bool fingers) {
    constexpr float finger_size = 40;
    ImGuiStyle& style = ImGui::GetStyle();
    style.FramePadding = fingers ? ImVec2{12, (finger_size - font_size) / 2} : ImVec2{8, 4};
    ImGui::GetIO().ConfigWindowsMoveFromTitleBarOnly = fingers;
}

/// A drag that goes up or down scrolls what it began on, and presses nothing.
void scroll_by_dragging() {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 drag = ImGui::GetMouseDragDelta();
    ImGuiWindow* window = ImGui::GetCurrentContext()->HoveredWindow;
    while (window != nullptr && window->ScrollMax.y == 0) {
        window = window->ParentWindow;
    }
    if (window != nullptr && window->InnerRect.Contains(io.MouseClickedPos[0]) && std::abs(drag.y) > std::abs(drag.x)) {
        ImGui::ClearActiveID();
        ImGui::SetScrollY(window, window->Scroll.y - io.MouseDelta.y);
    }
}

void set_style() {
    ImGui::StyleColorsDark();
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 10;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 5;
    style.WindowBorderSize = 0;
    style.WindowPadding = {12, 10};
    style.ItemSpacing = {6, 6};
    style.Colors[ImGuiCol_WindowBg] = {0.06f, 0.07f, 0.1f, 0.93f};
    style.Colors[ImGuiCol_TitleBg] = style.Colors[ImGuiCol_TitleBgActive] = {0.11f, 0.13f, 0.19f, 1};
    style.Colors[ImGuiCol_NavHighlight] = style.Colors[ImGuiCol_PlotLines] = {1, 0.8f, 0.3f, 1};
    style.Colors[ImGuiCol_TextDisabled] = {0.62f, 0.67f, 0.76f, 1};
}

/// Once lines are joined, a Lua comment would swallow all that follow it.
std::string_view without_comment(std::string_view line) {
    char quote = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (quote == 0 && line.substr(at).starts_with("--")) {
            return line.substr(0, at);
        }
        if (quote != 0 && line[at] == '\\') {
            ++at;
        } else if ((line[at] == '"' || line[at] == '\'') && (quote == 0 || quote == line[at])) {
            quote = quote == 0 ? line[at] : '\0';
        }
    }
    return line;
}

/// As one line, which is all that any field here holds.
const char* clipboard_text(void* /*unused*/) {
    static std::string text;
    text.clear();
    std::istringstream lines(std::unique_ptr<char, decltype(&SDL_free)>(SDL_GetClipboardText(), SDL_free).get());
    for (std::string line; std::getline(lines, line);) {
        text += lines.eof() ? line : std::string(without_comment(line)) + ' ';
    }
    std::ranges::replace_if(text, [](char letter) { return letter == '\r' || letter == '\t'; }, ' ');
    return text.c_str();
}

ImGuiContext* make_context() {
    ImGuiContext* context = ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableGamepad;
    io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
    io.SetClipboardTextFn = [](void*, const char* text) { copy_to_clipboard(text); };
    io.GetClipboardTextFn = clipboard_text;
    // `begin` already gives it one press or release a frame.
    io.ConfigInputTrickleEventQueue = false;

    // Latin with its extensions, Greek, Cyrillic, and punctuation.
    static constexpr std::array<ImWchar, 9> letters{0x20, 0x24f, 0x370, 0x52f, 0x1e00, 0x1eff, 0x2010, 0x2027, 0};
    ImFontConfig font;
    font.FontDataOwnedByAtlas = false;
    // It only reads the font, whatever its signature says.
    io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(built_in_font().data()), static_cast<int>(built_in_font().size()),
                                   font_size, &font, letters.data());
    set_style();
    return context;
}

const KeyPair* find_key(const SDL_Keysym& key) {
    const auto pair = std::ranges::find(keys, shortcut_key(key), &KeyPair::code);
    return pair != keys.end() ? &*pair : nullptr;
}

} // namespace

Gui::Gui() : context_(make_context(), ImGui::DestroyContext), painter_(*ImGui::GetIO().Fonts) {}

void Gui::take_keyboard() {
    reset();
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
}

void Gui::reset() {
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigFlags &= ~ImGuiConfigFlags_NavEnableKeyboard;
    for (const KeyPair& pair : keys) {
        io.AddKeyEvent(pair.key, false);
    }
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, false);
    queue_.clear();
}

bool Gui::wants_mouse() const {
    return ImGui::GetIO().WantCaptureMouse;
}

bool Gui::handle(const SDL_Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    switch (event.type) {
    case SDL_MOUSEBUTTONDOWN:
        io.ConfigFlags &= ~ImGuiConfigFlags_NavEnableKeyboard;
        [[fallthrough]];
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEWHEEL:
    case SDL_TEXTINPUT:
    case SDL_KEYUP:
        queue_.push_back(event);
        return false;
    case SDL_KEYDOWN:
        break;
    default:
        return false;
    }
    const SDL_Scancode code = event.key.keysym.scancode;
    if (code == SDL_SCANCODE_TAB) {
        io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    }
    const KeyPair* pair = find_key(event.key.keysym);
    const bool navigating =
        (io.ConfigFlags & ImGuiConfigFlags_NavEnableKeyboard) != 0 && pair != nullptr && pair->navigates;
    const bool typing = io.WantTextInput && (code < SDL_SCANCODE_F1 || code > SDL_SCANCODE_F12);
    if (navigating || typing) {
        frames_since_input_ = 0;
        queue_.push_back(event);
    }
    return navigating || typing;
}

void Gui::begin(Size points, double seconds, Buttons pad) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(points.width), static_cast<float>(points.height)};
    io.DeltaTime = static_cast<float>(std::clamp(seconds, 1e-4, 0.05));
    for (std::size_t i = 0; i < pad_buttons.size(); ++i) {
        io.AddKeyEvent(pad_inputs[i], pad.has(pad_buttons[i]));
    }

    // Up to the first press or release of anything.
    Uint16 modifiers = SDL_GetModState();
    frames_since_input_ = std::min(frames_since_input_ + 1, 1000);
    auto event = queue_.begin();
    bool typed = false;
    for (bool stop = false; event != queue_.end() && !stop; ++event) {
        if (event->type == SDL_MOUSEMOTION) {
            io.AddMousePosEvent(static_cast<float>(event->motion.x), static_cast<float>(event->motion.y));
        } else if (event->type == SDL_MOUSEWHEEL) {
            io.AddMouseWheelEvent(0, static_cast<float>(event->wheel.y));
        } else if (event->type == SDL_TEXTINPUT) {
            io.AddInputCharactersUTF8(event->text.text);
            modifiers = KMOD_NONE;
            typed = true;
        } else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
            // With the modifiers that were down then, however slow the frame.
            if (const KeyPair* pair = find_key(event->key.keysym)) {
                if (event->type == SDL_KEYDOWN && typed) {
                    break; // what was typed before it must not be taken as typed with Ctrl
                }
                io.AddKeyEvent(pair->key, event->type == SDL_KEYDOWN);
                modifiers = event->key.keysym.mod;
                stop = true;
            }
        } else if (event->button.button == SDL_BUTTON_LEFT) {
            io.AddMouseButtonEvent(ImGuiMouseButton_Left, event->type == SDL_MOUSEBUTTONDOWN);
            frames_since_input_ = 0;
            stop = true;
        }
    }
    queue_.erase(queue_.begin(), event);
    io.AddKeyEvent(ImGuiMod_Ctrl, (modifiers & KMOD_CTRL) != 0);
    io.AddKeyEvent(ImGuiMod_Shift, (modifiers & KMOD_SHIFT) != 0);
    set_sizes(fingers_);
    ImGui::NewFrame();
    if (fingers_) {
        scroll_by_dragging();
    }
}

void Gui::end(Size pixels) {
    if (const ImGuiInputTextState* field = ImGui::GetInputTextState(ImGui::GetActiveID());
        field != nullptr && ImGui::GetHoveredID() == field->ID && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
        clicked_field_ = field->TextAIsValid ? field->TextA.Data : field->InitialTextA.Data;
    }
    ImGui::Render();
    painter_.paint(*ImGui::GetDrawData(), pixels);
    // A field is only known to be active two frames after it was clicked, and by then typing may have begun.
    take_text(ImGui::GetIO().WantTextInput || ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput ||
              frames_since_input_ < 3);
}

void Gui::take_text(bool wanted) {
    if (wanted != (SDL_IsTextInputActive() == SDL_TRUE)) {
        wanted ? SDL_StartTextInput() : SDL_StopTextInput();
    }
}

void Gui::press(SDL_Keycode key, SDL_Keymod modifier) {
    for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
        queue_.push_back(
            {.key = {.type = type, .keysym = {SDL_GetScancodeFromKey(key), key, static_cast<Uint16>(modifier)}}});
    }
}

void Gui::paste(const std::string& text) {
    SDL_SetClipboardText(text.c_str());
    press(SDLK_v, KMOD_LCTRL);
}

void Gui::fill_field(const std::string& text) {
    press(SDLK_a, KMOD_LCTRL);
    press(SDLK_BACKSPACE);
    paste(text);
    press(SDLK_RETURN);
}

bool Gui::is_typing() const {
    return ImGui::GetIO().WantTextInput && SDL_IsTextInputActive() == SDL_TRUE;
}

} // namespace tickyard
