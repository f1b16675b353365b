#include "adventure/story/story_file.h"
#include "core/suggest.h"
#include "core/text.h"
#include "core/transformed.h"

#include <fmt/format.h>

namespace tickyard::adventure {
namespace {

using Kind = YamlNode::Kind;

/// One way to write a step. Words in capitals are its arguments.
struct Form {
    std::string_view instruction;
    std::string_view pattern;
    Op op;
};

/// Of two that fit, the first counts.
constexpr std::array<Form, 53> forms{{
    {"goto", "", Op::walk},
    {"goto", "TARGET", Op::walk},
    {"goto", "X Y", Op::walk},
    {"goto", "CHARACTER TARGET", Op::walk},
    {"goto", "CHARACTER X Y", Op::walk},
    {"look", "", Op::face},
    {"look", "TARGET", Op::face},
    {"look", "X Y", Op::face},
    {"look", "CHARACTER TARGET", Op::face},
    {"look", "CHARACTER X Y", Op::face},
    {"talk", "TEXT", Op::talk},
    {"talk", "CHARACTER TEXT", Op::talk},
    {"set", "state ID NEW", Op::set_state},
    {"set", "state ID OLD NEW", Op::set_state},
    {"set", "coordinates ID X Y", Op::place},
    {"set", "coordinates ID X Y Z", Op::place},
    {"set", "value INTEGER AMOUNT", Op::set_value},
    {"set", "visible ID", Op::show},
    {"set", "hidden ID", Op::hide},
    {"play", "animation ID", Op::play_animation},
    {"play", "animation POSE SECONDS", Op::pose},
    {"play", "animation CHARACTER POSE", Op::pose},
    {"play", "animation CHARACTER POSE SECONDS", Op::pose},
    {"play", "sound ID", Op::play_sound},
    {"play", "music ID", Op::play_music},
    {"stop", "animation ID", Op::stop_animation},
    {"stop", "animation POSE SECONDS", Op::stop_pose},
    {"stop", "animation CHARACTER POSE", Op::stop_pose},
    {"stop", "sound ID", Op::stop_sound},
    {"stop", "music ID", Op::stop_music},
    {"stop", "music", Op::stop_music},
    {"stop", "action ACTION", Op::stop_action},
    {"stop", "following CHARACTER", Op::stop_following},
    {"system", "wait", Op::wait},
    {"system", "wait SECONDS", Op::sleep},
    {"system", "lock", Op::lock},
    {"system", "unlock", Op::unlock},
    {"system", "load ROOM ORIGIN", Op::load},
    {"system", "trigger ACTION", Op::trigger},
    {"system", "background ACTION", Op::background},
    {"system", "switch CHARACTER", Op::switch_to},
    {"system", "exit", Op::exit},
    {"camera", "fadein SECONDS", Op::fade_in},
    {"camera", "fadeout SECONDS", Op::fade_out},
    {"camera", "shake STRENGTH SECONDS", Op::shake},
    {"camera", "target X", Op::pan},
    {"camera", "zoom FACTOR SECONDS", Op::zoom},
    {"camera", "zoom FACTOR SECONDS X Y", Op::zoom},
    {"dialog", "ID", Op::dialog},
    {"add", "INTEGER AMOUNT", Op::add},
    {"move", "ID X Y SECONDS", Op::glide},
    {"follow", "CHARACTER", Op::follow},
    {"give", "ID CHARACTER", Op::give},
}};

/// Those whose arguments are not a fixed list of words.
constexpr std::array<std::string_view, 4> other_instructions{"if", "random", "cutscene", "lua"};

bool is_keyword(std::string_view part) {
    return part.front() >= 'a';
}

bool is_number(std::string_view part) {
    return part.size() == 1 || part == "SECONDS" || part == "STRENGTH" || part == "AMOUNT" || part == "FACTOR";
}

bool fits(const Form& form, std::span<const YamlNode> arguments, bool strictly) {
    return std::ranges::equal(words_of(form.pattern), arguments, [&](std::string_view part, const YamlNode& argument) {
        return is_keyword(part) ? lower_case(argument.text) == part
                                : !strictly || !is_number(part) || parse_number(argument.text);
    });
}

void report_misfit(const YamlFile& yaml, const YamlNode& node, std::span<const YamlNode> arguments) {
    const std::string instruction = lower_case(node.key);
    const std::string first = arguments.empty() ? "" : lower_case(arguments.front().text);
    std::vector<std::string_view> instructions(other_instructions.begin(), other_instructions.end());
    std::vector<std::string_view> keywords;
    std::vector<std::string> ways;
    for (const Form& form : forms) {
        const std::vector<std::string_view> parts = words_of(form.pattern);
        const bool keyed = !parts.empty() && is_keyword(parts.front());
        instructions.push_back(form.instruction);
        if (form.instruction == instruction && keyed) {
            keywords.push_back(parts.front());
        }
        if (form.instruction == instruction && (!keyed || parts.front() == first)) {
            ways.push_back(fmt::format("{}: [{}]", instruction, fmt::join(parts, ", ")));
        }
    }
    for (std::vector<std::string_view>* list : {&instructions, &keywords}) {
        list->erase(std::unique(list->begin(), list->end()), list->end());
    }
    if (!ways.empty()) {
        yaml.error(node, fmt::format("{} cannot take {}", instruction, counted(std::ssize(arguments), "argument")),
                   fmt::format("write {}{}", fmt::join(ways, " or "),
                               instruction == "talk" ? ", with quotes round a line that has a comma" : ""));
    } else if (!keywords.empty()) {
        yaml.error(node, fmt::format("{} has no instruction '{}'", instruction, first), suggest(first, keywords));
    } else {
        const auto owner = std::ranges::find(
            forms, instruction, [](const Form& form) { return form.pattern.substr(0, form.pattern.find(' ')); });
        yaml.error(node, fmt::format("unknown instruction '{}'", node.key),
                   owner != forms.end()
                       ? fmt::format("write {}: [{}]", owner->instruction, fmt::join(words_of(owner->pattern), ", "))
                       : suggest(node.key, instructions));
    }
}

void read_argument(const YamlFile& yaml, std::string_view part, YamlNode argument, Step& step) {
    argument.key = lower_case(part);
    const auto word = [&] { return StoryFile::word_in(yaml, &argument); };
    if (part == "AMOUNT") {
        constexpr int most = static_cast<int>(largest_number);
        step.numbers.push_back(static_cast<float>(yaml.whole(argument, -most, most).value_or(0)));
    } else if (part == "FACTOR") {
        step.numbers.push_back(yaml.number(argument, 1, closest_zoom).value_or(1));
    } else if (is_number(part)) {
        const bool is_place = part.size() == 1;
        step.numbers.push_back(
            yaml.number(argument, is_place ? -largest_number : 0, is_place ? largest_number : 3600).value_or(0));
    } else if (part == "NEW" || part == "OLD") {
        (part == "NEW" ? step.text : step.old) = StoryFile::keyword_or_name(word());
    } else if (part == "TEXT" || part == "POSE" || part == "ORIGIN") {
        step.text = word();
    } else if (!is_keyword(part)) {
        (part == "CHARACTER" ? step.who : step.id) = word();
    }
}

/// One instruction with its arguments. Nothing if it has reported that they fit no form.
std::optional<Step> read_instruction(const YamlFile& yaml, const YamlNode& node) {
    const std::span<const YamlNode> arguments =
        node.kind == Kind::list || node.kind == Kind::nothing ? std::span(node.items) : std::span(&node, 1);
    const std::string instruction = lower_case(node.key);
    if (instruction == "lua") {
        if (arguments.empty()) {
            yaml.error(node, "lua needs the name of a function", "write lua: [NAME], with any arguments after it");
            return std::nullopt;
        }
        const auto word = [&](const YamlNode& argument) { return StoryFile::word_in(yaml, &argument); };
        return Step{
            .op = Op::lua, .text = word(arguments.front()), .arguments = transformed(arguments.subspan(1), word)};
    }
    // A form whose numbers are wrong is still the one that was meant, and its message is the clearest.
    for (const bool strictly : {true, false}) {
        for (const Form& form : forms) {
            if (form.instruction != instruction || !fits(form, arguments, strictly)) {
                continue;
            }
            Step step{.op = form.op};
            const std::vector<std::string_view> parts = words_of(form.pattern);
            for (std::size_t index = 0; index < parts.size(); ++index) {
                read_argument(yaml, parts[index], arguments[index], step);
            }
            return step;
        }
    }
    report_misfit(yaml, node, arguments);
    return std::nullopt;
}

/// A list of steps, or just one.
Steps read_branch(const StoryFile& page, const YamlNode* node) {
    if (node == nullptr || node->kind != Kind::map) {
        return page.steps(node);
    }
    const YamlNode list{.kind = Kind::list, .line = node->line, .items = {*node}};
    return page.steps(&list);
}

Step read_if(const StoryFile& page, const YamlNode& item) {
    YamlReader keys(page.yaml, item);
    Step step{.op = Op::branch, .conditions = page.conditions(keys.need("if"))};
    const YamlNode* otherwise = keys.take("else");
    step.branches = {read_branch(page, otherwise != nullptr ? keys.take("then") : keys.need("then")),
                     read_branch(page, otherwise)};
    keys.finish();
    return step;
}

Step read_random(const StoryFile& page, const YamlNode& node) {
    Step step{.op = Op::random};
    for (const YamlNode& choice : page.yaml.items(&node)) {
        step.branches.push_back(read_branch(page, &choice));
    }
    if (step.branches.empty() && node.kind != Kind::scalar && node.kind != Kind::map) {
        page.yaml.error(node, "random has nothing to choose from",
                        "write random: [{talk: [Heads.]}, {talk: [Tails.]}]");
    }
    return step;
}

std::optional<Step> read_step(const StoryFile& page, const YamlNode& item) {
    const auto is_called = [](std::string_view key) {
        return [key](const YamlNode& entry) { return lower_case(entry.key) == key; };
    };
    if (item.kind == Kind::map && std::ranges::any_of(item.items, is_called("if"))) {
        return read_if(page, item);
    }
    if (item.kind != Kind::map || item.items.size() != 1) {
        page.yaml.error(item, "a step must be one instruction with its arguments",
                        "start each with its own '- ', as in '- talk: [Hello.]'");
        return std::nullopt;
    }
    const YamlNode& node = item.items.front();
    if (is_called("then")(node) || is_called("else")(node)) {
        page.yaml.error(node, fmt::format("'{}' belongs to the 'if' before it", node.key),
                        "write it under the 'if', with no '- ' of its own");
        return std::nullopt;
    }
    if (is_called("random")(node)) {
        return read_random(page, node);
    }
    if (is_called("cutscene")(node)) {
        return Step{.op = Op::cutscene, .branches = {read_branch(page, &node)}};
    }
    return page.yaml.refuse_decimal_comma(node) ? std::nullopt : read_instruction(page.yaml, node);
}

} // namespace

Steps StoryFile::steps(const YamlNode* node) const {
    Steps all;
    all.reserve(node != nullptr ? node->items.size() : 0);
    for (const YamlNode& item : yaml.items(node)) {
        const int errors = draft.diagnostics.errors();
        std::optional<Step> step = read_step(*this, item);
        if (!step || errors != draft.diagnostics.errors()) {
            continue;
        }
        step->spot = spot(item.items.front());
        if (step->op == Op::talk && !step->text.empty()) {
            story.phrases.push_back({step->text, step->spot});
        } else if (step->op == Op::load) {
            draft.rooms_loaded.insert(step->id);
        }
        all.push_back(std::move(*step));
    }
    return all;
}

Step make_step(const Story& story, const Room& room, const std::string& instruction,
               std::span<const std::string> arguments) {
    if (instruction != "lua" && std::ranges::count(other_instructions, instruction) > 0) {
        throw Error(
            fmt::format("the step '{}' has other steps inside it, so it can only be written in YAML", instruction),
            "put it in an action, and trigger that");
    }
    YamlNode node{.kind = Kind::list, .key = instruction};
    for (const std::string& argument : arguments) {
        node.items.push_back({.kind = Kind::scalar, .text = argument});
    }
    Diagnostics diagnostics;
    std::optional<Step> step = read_instruction(YamlFile("", "", diagnostics), node);
    if (!step || diagnostics.errors() > 0) {
        throw Error(diagnostics.all().front().message, diagnostics.all().front().hint);
    }
    link_step(*step, story, &room);
    return std::move(*step);
}

} // namespace tickyard::adventure
