#include "host/menu/gui.h"

#include "sim/lettering.h"

#include <imgui.h>

namespace tickyard {
namespace {

struct KeyPair {
    SDL_Scancode code;
    ImGuiKey key;
    /// It moves round the interface, rather than only editing text.
    bool navigates;
};

constexpr std::array<KeyPair, 15> keys{{
    {SDL_SCANCODE_TAB, ImGuiKey_Tab, true},
    {SDL_SCANCODE_LEFT, ImGuiKey_LeftArrow, true},
    {SDL_SCANCODE_RIGHT, ImGuiKey_RightArrow, true},
    {SDL_SCANCODE_UP, ImGuiKey_UpArrow, true},
    {SDL_SCANCODE_DOWN, ImGuiKey_DownArrow, true},
    {SDL_SCANCODE_SPACE, ImGuiKey_Space, true},
    {SDL_SCANCODE_RETURN, ImGuiKey_Enter, true},
    {SDL_SCANCODE_HOME, ImGuiKey_Home, true},
    {SDL_SCANCODE_END, ImGuiKey_End, true},
    {SDL_SCANCODE_ESCAPE, ImGuiKey_Escape, false},
    {SDL_SCANCODE_BACKSPACE, ImGuiKey_Backspace, false},
    {SDL_SCANCODE_DELETE, ImGuiKey_Delete, false},
    {SDL_SCANCODE_A, ImGuiKey_A, false},
    {SDL_SCANCODE_C, ImGuiKey_C, false},
    {SDL_SCANCODE_V, ImGuiKey_V, false},
}};

// ImGui 1.87 replaced its arrays of keys with events.
#if IMGUI_VERSION_NUM < 18700

void set_key(ImGuiIO& io, ImGuiKey key, bool pressed) {
    io.KeyMap[key] = key;
    io.KeysDown[key] = pressed;
}

void set_modifiers(ImGuiIO& io, bool control, bool shift) {
    io.KeyCtrl = control;
    io.KeyShift = shift;
}

constexpr std::array<int, 6> pad_inputs{ImGuiNavInput_Activate, ImGuiNavInput_Cancel,   ImGuiNavInput_DpadUp,
                                        ImGuiNavInput_DpadDown, ImGuiNavInput_DpadLeft, ImGuiNavInput_DpadRight};

void set_pad(ImGuiIO& io, int input, bool pressed) {
    io.NavInputs[input] = pressed ? 1 : 0;
}

#else

void set_key(ImGuiIO& io, ImGuiKey key, bool pressed) {
    io.AddKeyEvent(key, pressed);
}

void set_modifiers(ImGuiIO& io, bool control, bool shift) {
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
}

constexpr std::array pad_inputs{ImGuiKey_GamepadFaceDown, ImGuiKey_GamepadFaceRight, ImGuiKey_GamepadDpadUp,
                                ImGuiKey_GamepadDpadDown, ImGuiKey_GamepadDpadLeft,  ImGuiKey_GamepadDpadRight};

void set_pad(ImGuiIO& io, ImGuiKey input, bool pressed) {
    io.AddKeyEvent(input, pressed);
}

#endif

constexpr std::array pad_buttons{Button::cross,    Button::circle,   Button::pad_up,
                                 Button::pad_down, Button::pad_left, Button::pad_right};

void set_style() {
    ImGui::StyleColorsDark();
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 10;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 5;
    style.WindowBorderSize = 0;
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 6};
    style.Colors[ImGuiCol_WindowBg] = {0.06f, 0.07f, 0.1f, 0.93f};
    style.Colors[ImGuiCol_TitleBg] = style.Colors[ImGuiCol_TitleBgActive] = {0.11f, 0.13f, 0.19f, 1};
    style.Colors[ImGuiCol_NavHighlight] = style.Colors[ImGuiCol_PlotLines] = {1, 0.8f, 0.3f, 1};
    style.Colors[ImGuiCol_TextDisabled] = {0.62f, 0.67f, 0.76f, 1};
}

ImGuiContext* make_context() {
    ImGuiContext* context = ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableGamepad;
    io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
    io.SetClipboardTextFn = [](void*, const char* text) { SDL_SetClipboardText(text); };
    for (const KeyPair& pair : keys) {
        set_key(io, pair.key, false);
    }

    // Latin with its extensions, Greek, Cyrillic, and punctuation.
    static constexpr std::array<ImWchar, 9> letters{0x20, 0x24f, 0x370, 0x52f, 0x1e00, 0x1eff, 0x2010, 0x2027, 0};
    ImFontConfig font;
    font.FontDataOwnedByAtlas = false;
    // It only reads the font, whatever its signature says.
    io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(built_in_font().data()), static_cast<int>(built_in_font().size()),
                                   16, &font, letters.data());
    set_style();
    return context;
}

const KeyPair* find_key(SDL_Scancode code) {
    const auto pair = std::ranges::find(keys, code, &KeyPair::code);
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
        set_key(io, pair.key, false);
    }
    std::ranges::fill(io.MouseDown, false);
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
    const bool navigating = (io.ConfigFlags & ImGuiConfigFlags_NavEnableKeyboard) != 0 && find_key(code) != nullptr &&
                            find_key(code)->navigates;
    const bool typing = io.WantTextInput && (code < SDL_SCANCODE_F1 || code > SDL_SCANCODE_F12);
    if (navigating || typing) {
        queue_.push_back(event);
    }
    return navigating || typing;
}

void Gui::key(SDL_Scancode code, bool pressed) {
    if (const KeyPair* pair = find_key(code)) {
        set_key(ImGui::GetIO(), pair->key, pressed);
    }
}

void Gui::begin(Size points, double seconds, Buttons pad) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(points.width), static_cast<float>(points.height)};
    io.DeltaTime = static_cast<float>(std::clamp(seconds, 1e-4, 0.05));
    set_modifiers(io, (SDL_GetModState() & KMOD_CTRL) != 0, (SDL_GetModState() & KMOD_SHIFT) != 0);
    for (std::size_t i = 0; i < pad_buttons.size(); ++i) {
        set_pad(io, pad_inputs[i], pad.has(pad_buttons[i]));
    }

    // Up to the first press or release of anything.
    auto event = queue_.begin();
    for (bool stop = false; event != queue_.end() && !stop; ++event) {
        if (event->type == SDL_MOUSEMOTION) {
            io.MousePos = {static_cast<float>(event->motion.x), static_cast<float>(event->motion.y)};
        } else if (event->type == SDL_MOUSEWHEEL) {
            io.MouseWheel += static_cast<float>(event->wheel.y);
        } else if (event->type == SDL_TEXTINPUT) {
            io.AddInputCharactersUTF8(event->text.text);
        } else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
            key(event->key.keysym.scancode, event->type == SDL_KEYDOWN);
            stop = find_key(event->key.keysym.scancode) != nullptr;
        } else if (event->button.button == SDL_BUTTON_LEFT) {
            io.MouseDown[0] = event->type == SDL_MOUSEBUTTONDOWN;
            stop = true;
        }
    }
    queue_.erase(queue_.begin(), event);
    ImGui::NewFrame();
}

void Gui::end(Size pixels) {
    ImGui::Render();
    painter_.paint(*ImGui::GetDrawData(), pixels);
}

} // namespace tickyard
