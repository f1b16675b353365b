#include "sand/editor/editor_view.h"

#include "core/text.h"
#include "sand/arena/loot.h"
#include "sand/view/icons.h"
#include "sand/view/view.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::sand {
namespace {

constexpr float width = 324;
constexpr float padding = 10;
constexpr float icon_side = 33;
constexpr float pitch = 38;
constexpr float first_row = 28;
constexpr float first_slot = padding + icon_side + 14;

constexpr float small = 12;
constexpr float line_height = 15;
constexpr std::size_t about_lines = 2;
constexpr std::size_t preview_lines = 5;

constexpr Colour dim{0.66f, 0.7f, 0.78f};

Vec2 card_size(const Loadout& loadout) {
    constexpr float below_rows = 41 + line_height * (about_lines + preview_lines + 1);
    return {width, first_row + pitch * static_cast<float>(loadout.weapons.size()) + below_rows};
}

Vec2 corner_of(PerkSlot socket) {
    return {socket.slot < 0 ? padding : first_slot + pitch * static_cast<float>(socket.slot),
            first_row + pitch * static_cast<float>(socket.ability)};
}

/// Adds it broken at its spaces. The lines after the first keep its indent, with a little more if `hanging`.
void wrap(std::string_view text, bool hanging, std::vector<std::string>& lines) {
    const std::string indent(std::min(text.find_first_not_of(' '), text.size()), ' ');
    const std::string deeper = indent + (hanging ? "   " : "");
    const std::size_t first = lines.size();
    for (const std::string& line : wrap_text(trimmed(text), small, width - 2 * padding - text_width(deeper, small))) {
        lines.push_back((lines.size() == first ? indent : deeper) + line);
    }
}

class EditorView {
public:
    EditorView(Scene& scene, const World& world, std::size_t seat, const EditorState& editing,
               const DeviceState& device_state)
        : scene_(scene), design_(world.design()), player_(world.state.players[seat]), loadout_(player_.loadout),
          seat_(seat), editing_(editing), device_state_(device_state),
          triangle_is_ours_(!leaves_triangle_to_game(editing, world, seat)),
          corner_(corner_for(seat, card_size(loadout_), device_state.screen)), card_(ui::over(scene, corner_)) {}

    void draw() {
        const Rect whole{{}, card_size(loadout_)};
        card_.fill(whole.grown(1), colour_of(player_colours[seat_], 0.8f), 9);
        card_.fill(whole, ui::backing(), 8);
        draw_health(card_, width, player_.body, player_colours[seat_]);
        for (int ability = 0; ability < std::ssize(loadout_.weapons); ++ability) {
            draw_row(ability);
        }
        y_ = corner_of({static_cast<int>(loadout_.weapons.size()), 0}).y + 8;
        explain();
        preview();
        prompt();
        draw_lifted();
    }

private:
    const Weapon& weapon() const { return loadout_.weapons[static_cast<std::size_t>(editing_.cursor.ability)]; }

    void draw_stack(const ui::Painter& icon, const Stack& stack, float brightness) const {
        icon.panel(icon_panel(perk_icon(design_, stack.id), 3, brightness));
        if (stack.level > 1) {
            icon.text({icon_side + 1, icon_side - 4}, stack.level < 100 ? std::to_string(stack.level) : "99+",
                      {14, {1, 1, 1, brightness}, Align::right, true});
        }
    }

    void draw_row(int ability) {
        for (PerkSlot socket{ability, -1}; socket.slot < static_cast<int>(perk_slots); ++socket.slot) {
            const Rect box{corner_of(socket), {icon_side, icon_side}};
            if (socket == (editing_.on_ability ? PerkSlot{editing_.cursor.ability, -1} : editing_.cursor)) {
                card_.fill(box.grown(3), editing_.lifted ? ui::accent : Colour{}, 7);
            }
            card_.fill(box, {0.13f, 0.145f, 0.2f}, 5);
            if (const Stack* stack = loadout_.at(socket)) {
                draw_stack(card_.at(box.corner), *stack, socket == editing_.lifted ? 0.3f : 1);
            }
        }
        const ui::Painter icon = card_.at(corner_of({ability, -1}));
        draw_weapon(icon, design_, loadout_.weapons[static_cast<std::size_t>(ability)], 1);
        icon.text({icon_side + 7, icon_side / 2}, "›", {16, dim, Align::centre});
    }

    void write(std::vector<std::string> lines, std::size_t room, Colour colour) {
        if (lines.size() > room) {
            lines[room - 1] =
                fmt::format("and {} more", counted(std::ssize(lines) - static_cast<std::int64_t>(room) + 1, "line"));
        }
        lines.resize(room);
        for (std::string& line : lines) {
            card_.text({padding, y_}, std::move(line), {small, colour}, width - 2 * padding);
            y_ += line_height;
        }
    }

    void rule() {
        card_.fill({{padding, y_ - 6}, {width - 2 * padding, 1}}, {1, 1, 1, 0.12f});
        y_ += 4;
    }

    /// The perk in hand or under the cursor, or else the ability.
    void explain() {
        const Stack* stack =
            editing_.on_ability && !editing_.lifted ? nullptr : loadout_.at(editing_.lifted.value_or(editing_.cursor));
        const Perk* perk = stack != nullptr ? design_.armoury.perk(stack->id) : nullptr;
        const Item unknown{.title = stack != nullptr ? stack->id : weapon().id,
                           .about = "This game no longer has it, so it does nothing."};
        const Item* item = stack != nullptr ? static_cast<const Item*>(perk) : design_.armoury.ability(weapon().id);
        item = item != nullptr ? item : &unknown;
        const Colour colour = colour_of(colour_of(item->rarity));
        card_.text({padding, y_},
                   stack != nullptr && stack->level > 1 ? fmt::format("{} {}", item->title, stack->level) : item->title,
                   {15, colour});
        card_.text({width - padding, y_},
                   fmt::format("{} {}", name_of(item->rarity), perk != nullptr ? name_of(perk->kind) : "ability"),
                   {small, colour, Align::right});
        y_ += 18;
        constexpr std::array<std::string_view, 4> kinds{"Works from any slot.", "Changes the next thing fired.",
                                                        "Is fired in turn.", ""};
        std::vector<std::string> lines;
        wrap(fmt::format("{} {}", item->about, perk != nullptr ? kinds[static_cast<std::size_t>(perk->kind)] : ""),
             false, lines);
        if (lines.size() > about_lines) {
            wrap(item->about, false, lines = {});
        }
        write(lines, about_lines, dim);
        rule();
    }

    /// What the cursor's ability fires, or would if the perk in hand were put there.
    void preview() {
        Loadout after = loadout_;
        const bool changes = editing_.lifted && move_perk(after, *editing_.lifted, editing_.cursor, design_.armoury);
        const Weapon& shown = after.weapons[static_cast<std::size_t>(editing_.cursor.ability)];
        const Stats handling = handling_of(shown, design_.armoury);
        std::vector<std::string> lines{fmt::format("Clip {}  ·  {:.3g} a second  ·  reload {:.2g} s",
                                                   clip_size(shown, design_.armoury), handling.rate, handling.reload)};
        for (const std::string& line : describe(shown, design_.armoury)) {
            wrap(line, true, lines);
        }
        // The shot matters more than the clip.
        lines.erase(lines.begin(), lines.begin() + (lines.size() > preview_lines ? 1 : 0));
        write(lines, preview_lines, changes ? ui::accent : Colour{0.92f, 0.94f, 0.98f});
        rule();
    }

    void prompt() {
        const bool mouse = device_state_.device == Device::mouse;
        const bool finger = device_state_.lists_targets;
        const char* pointing = finger ? "Tap" : "Mouse";
        const Stack* under = loadout_.at(editing_.cursor);
        const bool same = under != nullptr && editing_.lifted && under->id == editing_.lifted_id;
        const std::string_view put =
            under == nullptr || editing_.cursor == editing_.lifted ? "put" : (same ? "merge" : "swap");
        const std::array<std::pair<std::string, std::string_view>, 4> prompts{
            {{mouse ? pointing : (device_state_.device == Device::pad ? "D-pad" : device_state_.right_stick), "choose"},
             {mouse ? "Drag" : device_state_.name_of(Button::square), editing_.lifted ? put : "take"},
             {mouse && !finger ? "Right click"
                               : device_state_.name_of(triangle_is_ours_ ? Button::triangle : Button::l2),
              editing_.lifted ? "put back" : "split"},
             {device_state_.name_of(Button::select), "close"}}};
        constexpr float column = (width - 2 * padding) / prompts.size();
        float x = padding + column / 2;
        for (const auto& [key, action] : prompts) {
            card_.text({x, y_ - 1}, key, {11, ui::accent, Align::centre});
            card_.text({x, y_ + 11}, std::string(action), {11, dim, Align::centre});
            x += column;
        }
    }

    void draw_lifted() const {
        if (editing_.lifted) {
            const ui::Painter icon = device_state_.device == Device::mouse
                                         ? ui::over(scene_).at(device_state_.mouse - Vec2{icon_side, icon_side} * 0.5f)
                                         : ui::over(scene_, corner_).at(corner_of(editing_.cursor) + Vec2{9, -11});
            draw_stack(icon, *loadout_.at(*editing_.lifted), 1);
        }
    }

    Scene& scene_;
    const Design& design_;
    const Player& player_;
    const Loadout& loadout_;
    std::size_t seat_;
    const EditorState& editing_;
    const DeviceState& device_state_;
    bool triangle_is_ours_;
    ScreenPoint corner_;
    ui::Painter card_;
    float y_ = 0;
};

} // namespace

bool leaves_triangle_to_game(const EditorState& editing, const World& world, std::size_t seat) {
    return editing.unasked && !editing.lifted &&
           (!editing.in_use || block_in_reach(world.state, world.state.players[seat]) != nullptr);
}

std::optional<PerkSlot> socket_under_mouse(const Loadout& loadout, std::size_t seat, const DeviceState& device_state) {
    const auto [anchor, offset] = corner_for(seat, card_size(loadout), device_state.screen);
    const Vec2 point =
        device_state.mouse - Vec2{anchor.x * device_state.screen.x, anchor.y * device_state.screen.y} - offset;
    for (int ability = 0; ability < std::ssize(loadout.weapons); ++ability) {
        for (PerkSlot socket{ability, -1}; socket.slot < static_cast<int>(perk_slots); ++socket.slot) {
            const Vec2 off = point - corner_of(socket) - Vec2{icon_side, icon_side} * 0.5f;
            if (std::max(std::abs(off.x), std::abs(off.y)) <= pitch / 2) {
                return socket;
            }
        }
    }
    return std::nullopt;
}

void draw_editor(Scene& scene, const World& world, std::size_t seat, const EditorState& editing,
                 const DeviceState& device_state) {
    EditorView(scene, world, seat, editing, device_state).draw();
}

void draw_reach_prompt(Scene& scene, const World& world, std::size_t seat, const DeviceState& device_state) {
    const Player& player = world.state.players[seat];
    if (const Block* block = block_in_reach(world.state, player)) {
        const bool chest = block->kind == BlockKind::chest;
        const Vec2 at = block->box.area.centre() - Vec2{0, chest ? 17.0f : 21.0f};
        ui::label_at(scene, in_plane(at))
            .text({0, -16 * static_cast<float>(seat)},
                  device_state.name_of(Button::triangle) + (chest ? "  open" : "  swap"),
                  {15, ui::accent, Align::centre, true});
    }
}

void draw_editor_prompt(Scene& scene, const World& world, std::size_t seat, const DeviceState& device_state) {
    if (!world.state.players[seat].loadout.weapons.empty()) {
        ui::over(scene, corner_for(seat, player_card_size, device_state.screen))
            .text(player_card_size - Vec2{padding, 16}, device_state.name_of(Button::select) + "  edit",
                  {11, ui::accent, Align::right});
    }
}

} // namespace tickyard::sand
