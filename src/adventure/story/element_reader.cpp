#include "adventure/story/story_file.h"
#include "core/suggest.h"
#include "core/text.h"
#include "sim/probe.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

using Kind = YamlNode::Kind;

constexpr int largest_whole = 1'000'000'000;

class ElementReader {
public:
    ElementReader(const StoryFile& page, const YamlNode& node, YamlReader& keys, Element& element)
        : page_(page), yaml_(page.yaml), node_(node), keys_(keys), element_(element) {}

    void read() {
        switch (element_.type) {
        case Type::object:
            read_name();
            read_coordinates(keys_.take("coordinates"));
            read_view();
            keys_.yes_or_no("box_collision", element_.box_collision);
            read_looks();
            read_actions();
            break;
        case Type::character:
            read_coordinates(keys_.need("coordinates"));
            read_view();
            keys_.yes_or_no("looking_right", element_.looking_right);
            read_actions();
            break;
        case Type::origin:
            read_coordinates(keys_.need("coordinates"));
            keys_.yes_or_no("looking_right", element_.looking_right);
            element_.effect = steps_or_action(keys_.take("action"));
            break;
        case Type::action:
            read_bodies();
            break;
        case Type::scenery:
        case Type::animation:
            read_coordinates(keys_.need("coordinates"));
            element_.loop = element_.type == Type::scenery;
            keys_.yes_or_no("loop", element_.loop);
            read_looks();
            break;
        case Type::music:
        case Type::sound:
            element_.sound = page_.sound(keys_.need("sound"));
            element_.loop = element_.type == Type::music;
            keys_.yes_or_no("loop", element_.loop);
            keys_.number("volume", element_.volume, 0, 2);
            break;
        case Type::dialog:
            read_dialog();
            break;
        case Type::code:
            read_keypad();
            read_name();
            read_states("");
            check_buttons();
            break;
        case Type::window:
            read_name();
            read_states("");
            break;
        case Type::timer:
            read_timer();
            break;
        case Type::region:
            read_region();
            break;
        case Type::integer:
            read_integer();
            break;
        }
    }

private:
    void read_name() {
        if (const YamlNode* name = keys_.take("name")) {
            element_.name = page_.phrase(name);
        } else if (element_.type == Type::object) {
            page_.story.phrases.push_back({element_.name, element_.spot});
        }
    }

    void read_coordinates(const YamlNode* node) {
        if (node == nullptr) {
            return;
        }
        yaml_.refuse_decimal_comma(*node);
        const std::vector<float> parts =
            yaml_.numbers(*node, node->items.size() == 2 ? "x, y" : "x, y, z", -largest_number, largest_number);
        element_.at = parts.empty() ? Vec2{} : Vec2{parts[0], parts[1]};
        element_.z = parts.size() == 3 ? std::optional(parts[2]) : std::nullopt;
        placed_ = true;
    }

    void read_view() {
        if (const YamlNode* view = keys_.take("view")) {
            element_.view = page_.point(view);
            element_.view_spot = page_.spot(*view);
        }
    }

    /// The name of an action stands for a step that triggers it.
    Steps steps_or_action(const YamlNode* node) const {
        return node != nullptr && node->kind == Kind::scalar
                   ? Steps{{.op = Op::trigger, .id = node->text, .spot = page_.spot(*node)}}
                   : page_.steps(node);
    }

    void add_state(const YamlNode& row, ElementState element_state) {
        if (element_.state_named(element_state.id)) {
            yaml_.error(row, fmt::format("'{}' has two states called '{}'", element_.id, element_state.id));
        }
        element_.states.push_back(std::move(element_state));
    }

    /// What the element itself says of its skin, and a keypad of its answer, holds for each state that says nothing
    /// else. With no `states` it has one, called `only`.
    void read_states(const char* only) {
        ElementState own{only, page_.skin(keys_.take("skin"), keys_, node_, element_.id)};
        const YamlNode* states = keys_.take("states");
        read_keypad_state(keys_, node_, own, yaml_.items(states).empty());
        for (const YamlNode& row : yaml_.items(states)) {
            const YamlNode bare{.line = row.line};
            YamlReader keys(yaml_, row.kind == Kind::scalar ? bare : row);
            ElementState state = own;
            state.id = StoryFile::keyword_or_name(page_.id(row.kind == Kind::scalar ? &row : keys.need("id")));
            Skin skin = page_.skin(keys.take("skin"), keys, row, element_.id + "_" + state.id, own.skin, state.id);
            if (skin.named || !skin.picture.empty() || (!own.skin.named && own.skin.picture.empty())) {
                state.skin = std::move(skin);
            }
            read_keypad_state(keys, row, state, state.answer.empty());
            keys.finish();
            add_state(row, std::move(state));
        }
        if (element_.states.empty()) {
            element_.states.push_back(std::move(own));
        }
    }

    void read_looks() {
        read_states("default");
        if (element_.type == Type::object && !placed_ && element_.can_be_in_a_room()) {
            yaml_.error(node_, "'coordinates' is missing", "only an object that is never in a room can do without");
        }
        if (!element_.state_named(absent_state)) {
            element_.states.push_back({std::string(absent_state)});
        }
    }

    void read_bodies() {
        const YamlNode* effect = keys_.take("effect");
        const YamlNode* states = effect != nullptr ? keys_.take("states") : keys_.need("states");
        if (effect != nullptr && states != nullptr) {
            yaml_.error(*effect, "an action has 'states' or one 'effect', but not both");
        }
        for (const YamlNode& row : yaml_.items(states)) {
            YamlReader keys(yaml_, row);
            add_state(row,
                      {StoryFile::keyword_or_name(page_.id(keys.need("id"))), {}, page_.steps(keys.take("effect"))});
            keys.finish();
        }
        if (element_.states.empty()) {
            element_.states.push_back({"default", {}, page_.steps(effect)});
        }
    }

    void read_actions() {
        for (const YamlNode& row : yaml_.items(keys_.take("actions"))) {
            YamlReader keys(yaml_, row);
            element_.actions.push_back({page_.verbs(keys.need("id")), page_.words(keys.take("target")),
                                        page_.words(keys.take("state")), page_.conditions(keys.take("if")),
                                        page_.steps(keys.need("effect")), page_.spot(row)});
            std::vector<std::string>& states = element_.actions.back().states;
            std::ranges::transform(states, states.begin(), StoryFile::keyword_or_name);
            keys.finish();
        }
    }

    DialogLine read_line(const YamlNode& row, bool is_choice) {
        YamlReader keys(yaml_, row);
        DialogLine line{.text = page_.phrase(is_choice ? keys.need("line") : keys.take("line")),
                        .go = StoryFile::keyword_or_name(page_.word(keys.take("goto"))),
                        .conditions = page_.conditions(keys.take("if")),
                        .effect = page_.steps(keys.take("effect")),
                        .spot = page_.spot(row)};
        if (is_choice) {
            keys.yes_or_no("once", line.once);
        } else {
            line.label = StoryFile::keyword_or_name(page_.word(keys.take("id")));
            line.who = page_.word(keys.take("character"));
            for (const YamlNode& choice : yaml_.items(keys.take("choices"))) {
                line.choices.push_back(read_line(choice, true));
            }
        }
        if (!line.choices.empty() && !line.text.empty()) {
            yaml_.error(row, "an entry has a 'line' or 'choices', but not both",
                        "start the choices with their own '- '");
        }
        keys.finish();
        return line;
    }

    void read_dialog() {
        for (const YamlNode& row : yaml_.items(keys_.need("lines"))) {
            DialogLine line = read_line(row, false);
            if (line.label == end_label && (!line.text.empty() || !line.choices.empty() || !line.effect.empty())) {
                yaml_.error(row, "the label 'end' leaves the dialog, so no line can have it", "choose another id");
            } else if (!line.label.empty() && line.label != end_label && element_.line_labelled(line.label)) {
                yaml_.error(row, fmt::format("two lines are labelled '{}'", line.label));
            }
            element_.lines.push_back(std::move(line));
        }
        element_.effect = steps_or_action(keys_.take("end"));
    }

    void read_keypad() {
        for (const YamlNode& row : yaml_.items(keys_.need("buttons"))) {
            YamlReader keys(yaml_, row);
            const std::string value = page_.word(keys.need("value"));
            if (value.find_first_of(" \t\n") != std::string::npos) {
                yaml_.error(row, "a button's value must be one word");
            }
            const YamlNode* box = keys.need("coordinates");
            const std::vector<float> parts =
                box != nullptr ? yaml_.numbers(*box, "x, y, width, height", 0, 10000) : std::vector<float>();
            element_.keys.push_back({value, parts.empty() ? Rect{} : Rect{{parts[0], parts[1]}, {parts[2], parts[3]}}});
            keys.finish();
        }
        element_.effect = steps_or_action(keys_.take("on_success"));
        element_.other_effect = steps_or_action(keys_.take("on_failure"));
        const auto sound = [&](const char* key) {
            return page_.sound_element(keys_.take(key), Type::sound, fmt::format("{}_{}", element_.id, key));
        };
        element_.button_sound = sound("button_sound");
        element_.success_sound = sound("success_sound");
        element_.failure_sound = sound("failure_sound");
    }

    void check_buttons() {
        const std::span<const YamlNode> rows = yaml_.items(keys_.take("buttons"));
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const auto misses = std::ranges::find_if(element_.states, [&](const ElementState& state) {
                return !state.skin.picture.empty() && state.skin.size &&
                       !Rect{{}, *state.skin.size}.holds(element_.keys[index].box.centre());
            });
            if (misses != element_.states.end()) {
                page_.draft.diagnostics.warning(
                    yaml_.place(rows[index]), fmt::format("this button is outside '{}'", misses->skin.picture),
                    "its coordinates count from the top left corner of that image, and not of the room");
            }
        }
    }

    void read_keypad_state(YamlReader& keys, const YamlNode& owner, ElementState& state, bool needs_answer) const {
        if (element_.type != Type::code) {
            return;
        }
        const std::string usual = fmt::format("{}_{}{}pressed", element_.id, state.id, state.id.empty() ? "" : "_");
        if (Skin pressed = page_.picture(keys.take("pressed"), owner, usual); !pressed.picture.empty()) {
            state.pressed = std::move(pressed);
        }
        const YamlNode* answer = needs_answer ? keys.need("answer") : keys.take("answer");
        if (answer == nullptr) {
            return;
        }
        const std::vector<std::string> values = names_in(element_.keys, &Key::value);
        state.answer.clear();
        for (const YamlNode& item : yaml_.items(answer)) {
            if (std::ranges::count(values, state.answer.emplace_back(page_.word(&item))) == 0) {
                yaml_.error(item, fmt::format("no button has the value '{}'", item.text), suggest(item.text, values));
            }
        }
        if (answer->kind != Kind::scalar && state.answer.empty()) {
            yaml_.error(*answer, "the answer is empty");
        }
    }

    void read_timer() {
        if (const YamlNode* every = keys_.need("every")) {
            element_.every = yaml_.number(*every, 0.01f, 3600).value_or(1);
        }
        element_.effect = steps_or_action(keys_.need("effect"));
        element_.conditions = page_.conditions(keys_.take("if"));
        keys_.yes_or_no("once", element_.once);
        keys_.yes_or_no("everywhere", element_.everywhere);
        bool running = true;
        keys_.yes_or_no("running", running);
        element_.value = running ? 0 : 1;
        for (const std::string_view state : timer_states) {
            element_.states.push_back({std::string(state)});
        }
    }

    void read_region() {
        if (const YamlNode* polygon = keys_.need("polygon")) {
            element_.polygon = page_.polygon(*polygon);
        }
        element_.conditions = page_.conditions(keys_.take("if"));
        element_.effect = steps_or_action(keys_.take("enter"));
        element_.other_effect = steps_or_action(keys_.take("leave"));
    }

    void read_integer() {
        keys_.whole("value", element_.value, -largest_whole, largest_whole);
        for (const YamlNode& row : yaml_.items(keys_.take("triggers"))) {
            YamlReader keys(yaml_, row);
            const YamlNode* otherwise = keys.take("default");
            const YamlNode* value = otherwise != nullptr ? nullptr : keys.need("value");
            const bool holds_steps = otherwise != nullptr && otherwise->kind == Kind::list && !otherwise->items.empty();
            Trigger trigger{.effect = page_.steps(holds_steps ? otherwise : keys.need("effect"))};
            if (value != nullptr && lower_case(value->text) != "default") {
                trigger.value = yaml_.whole(*value, -largest_whole, largest_whole).value_or(0);
            }
            if (std::ranges::count(element_.triggers, trigger.value, &Trigger::value) > 0) {
                yaml_.error(row, "an earlier trigger has the same value, so this one would never run");
            }
            element_.triggers.push_back(std::move(trigger));
            keys.finish();
        }
    }

    const StoryFile& page_;
    const YamlFile& yaml_;
    const YamlNode& node_;
    YamlReader& keys_;
    Element& element_;
    bool placed_ = false;
};

/// The one that already has its id, if that is a mistake.
const Element* rival_of(const Element& element, const Story& story, const Room& room) {
    if (element.type == Type::origin) {
        return room.origin(element.id);
    }
    const Element* first = story.element(element.id);
    if (first == nullptr || first->type != Type::character || element.type != Type::character) {
        return first;
    }
    const auto twin =
        std::ranges::find(room.members, element.id, [&](std::size_t index) { return story.elements[index].id; });
    return twin != room.members.end() ? &story.elements[*twin] : nullptr;
}

} // namespace

void add_element(const StoryFile& page, Element element, Room& room) {
    Story& story = page.story;
    element.room = story.rooms.size();
    element.index = story.elements.size();
    if (const Element* rival = rival_of(element, story, room)) {
        const Place first = story.place(rival->spot);
        page.draft.diagnostics.error(
            story.place(element.spot),
            fmt::format("the id '{}' is taken, at {}:{}", element.id, first.file, first.line),
            "ids are game-wide, except that each room has its own origins and may list any character");
    } else if (element.type == Type::origin) {
        room.origins.push_back(std::move(element));
    } else {
        room.members.push_back(element.index);
        if (element.type == Type::timer || element.type == Type::region) {
            (element.type == Type::timer ? story.timers : room.regions).push_back(element.index);
        }
        story.element_places.try_emplace(element.id, element.index);
        story.elements.push_back(std::move(element));
    }
}

void read_element(const StoryFile& page, const YamlNode& node, Room& room) {
    YamlReader keys(page.yaml, node);
    Element element{.id = page.id(keys.need("id")), .spot = page.spot(node)};
    const YamlNode* type = keys.need("type");
    const std::optional<std::size_t> chosen =
        type != nullptr ? page.yaml.choice(*type, names_of(Type{})) : std::nullopt;
    if (!chosen || element.id.empty()) {
        return;
    }
    element.type = static_cast<Type>(*chosen);
    element.name = element.id;
    std::ranges::replace(element.name, '_', ' ');
    ElementReader(page, node, keys, element).read();
    keys.finish();
    add_element(page, std::move(element), room);
}

} // namespace tickyard::adventure
